"""Error rates on labelled data, their significance, and comparisons of configurations."""
