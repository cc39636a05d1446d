"""From samples to matrices with named columns, one module for each family."""
