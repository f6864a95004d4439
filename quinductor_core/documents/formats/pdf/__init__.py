"""PDF files: from glyphs to lines, paragraphs and blocks. The steps are in order in reader.py."""
