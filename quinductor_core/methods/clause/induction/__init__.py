"""From examples to the clause method's templates."""
