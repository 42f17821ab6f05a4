"""Estimators: each validates its input, codes the labels, calls a solver and stores the result."""
