"""The labs of chapter 5, the dual and kernels."""
