"""The `purport` command: a thin shell over the public API."""
