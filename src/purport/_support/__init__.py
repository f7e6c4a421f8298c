"""Plumbing that the other packages share: archives, caches, numba and ONNX."""
