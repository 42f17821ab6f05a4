"""`mlcourse assign` and `mlcourse grade`. Students' kernels import this package, so it imports nothing."""
