"""`purport build`."""


def build() -> None:
    """Build."""
