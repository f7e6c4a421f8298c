"""Audio files, resampling, endpointing and noise mixing."""
