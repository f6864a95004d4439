"""The clause method: templates over whole constituents."""
