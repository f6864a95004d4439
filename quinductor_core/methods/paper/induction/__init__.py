"""From examples to templates, as in the paper's sections 3.3 and 3.4."""
