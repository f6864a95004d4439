"""Work that is shared among processes, and comes back in order."""
