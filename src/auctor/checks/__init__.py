"""Faults in a corpus that would mislead an analysis."""
