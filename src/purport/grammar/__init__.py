"""Grammars: the one context-free type, and all that builds it."""
