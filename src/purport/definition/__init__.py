"""What the author of an app wrote, as plain data."""
