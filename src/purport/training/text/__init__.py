"""The recipes of the shipped text weights: sentence encoder, entailment model and decision."""
