"""Parser and segmenter adapters. Each imports its library only when it is used."""
