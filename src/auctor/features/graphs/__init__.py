"""Measures of the graph that a sequence of words draws. No text is known here."""
