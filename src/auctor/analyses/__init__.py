"""One module for each question, and the results that they give."""
