"""The figures of each published method, in a module named after the exhibit's kind."""
