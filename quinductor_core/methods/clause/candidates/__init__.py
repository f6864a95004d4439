"""The clauses that a sentence asserts, each as a tree of its own for templates to work on."""
