"""The labs of chapter 6, the variants of gradient descent."""
