"""The published method: templates that hang from a sentence's root."""
