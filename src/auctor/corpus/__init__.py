"""Documents, their labels, and the files they come from."""
