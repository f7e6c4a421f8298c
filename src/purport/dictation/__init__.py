"""Open dictation: Whisper's decoder with the user's language model fused in."""
