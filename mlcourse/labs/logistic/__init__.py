"""The labs of chapter 3, logistic regression."""
