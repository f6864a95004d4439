"""Makes models and packs out of other material."""
