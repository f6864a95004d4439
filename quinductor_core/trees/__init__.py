"""Universal Dependencies trees with character spans."""
