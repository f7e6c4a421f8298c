"""The experiments of five papers, rerun with Purport. docs/experiments.md has the results."""
