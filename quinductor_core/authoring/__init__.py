"""Making models and packs: inducing, importing, building and checking."""
