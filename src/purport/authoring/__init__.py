"""Helps to write an app: what it can be told, proposals for examples, and additions to its file."""
