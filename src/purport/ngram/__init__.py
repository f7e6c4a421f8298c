"""Statistical language models: counting, smoothing, classes, phrases, caches and switching."""
