"""The labs of chapter 1, linear regression."""
