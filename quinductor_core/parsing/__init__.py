"""Text to trees, through whichever segmenter and parser the settings name."""
