"""Languages, tokens, sentences and samples."""
