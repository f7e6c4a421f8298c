"""Sound to scores: encoder, phone head, attention decoder, pronunciations, the model cache."""
