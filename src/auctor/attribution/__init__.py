"""From known and questioned texts to verdicts that have been cross-examined."""
