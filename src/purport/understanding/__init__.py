"""From a path's tags to intents, slots and confidence."""
