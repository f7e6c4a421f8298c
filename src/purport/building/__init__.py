"""From what the user wrote to a built app, its file and its cache."""
