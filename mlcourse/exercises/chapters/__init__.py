"""A module or package for each chapter. The catalogue finds them by itself."""
