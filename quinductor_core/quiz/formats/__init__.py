"""The exporters that come with core. They load their libraries only when they write."""
