"""The template and guard languages: syntax, matching and the guard index."""
