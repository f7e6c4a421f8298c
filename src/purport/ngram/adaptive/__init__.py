"""Models that follow a hearing as it goes on. Every decision sees only the words before it."""
