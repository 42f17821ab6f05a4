"""The labs of chapter 2, linear classification and separability."""
