"""Examples to templates and guards."""
