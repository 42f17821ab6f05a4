"""Commands for people who work on the course. They are not installed with it."""
