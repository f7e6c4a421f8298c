"""Written text as the words that are spoken."""
