"""Language packs and model folders: loading and saving."""
