"""The built-in readers. Each imports its library when it first reads."""
