"""The clause method: templates that move a whole clause's constituents."""
