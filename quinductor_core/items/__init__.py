"""What a quiz is made of: questions with their answers, and wrong options."""
