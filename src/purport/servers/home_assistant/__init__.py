"""Speech to text and a conversation agent that know one Home Assistant installation."""
