"""The labs of chapter 4, support vector machines."""
