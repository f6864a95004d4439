"""Files to text, and text to paragraphs that remember where they came from."""
