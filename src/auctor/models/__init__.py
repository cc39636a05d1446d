"""Classifiers on matrices, one module for each, and their named pairings with features."""
