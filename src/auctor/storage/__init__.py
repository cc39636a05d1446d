"""Stored formats, their stable names and their migrations."""
