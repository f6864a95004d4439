"""The kinds of item beside wh-questions, and the statements that they are made of."""
