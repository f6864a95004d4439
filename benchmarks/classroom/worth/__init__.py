"""Labels candidates of the tune texts, and fits `worth` to them. docs/worth.md has the method."""
