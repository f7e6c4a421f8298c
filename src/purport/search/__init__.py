"""Search over score matrices and word networks. It knows nothing else."""
