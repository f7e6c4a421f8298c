"""Speech synthesis, augmentation and head training. The only user of torch."""
