"""Each analysis's settings, shared by library and command line. Imports no numeric library."""
