"""Question-answer data: reading it, and finding each answer in its parsed sentence."""
