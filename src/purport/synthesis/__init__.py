"""Synthetic speech, for training and for test sentences that have no recording."""
