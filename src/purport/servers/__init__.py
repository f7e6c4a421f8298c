"""`purport serve`: thin shells that give one loaded app to the clients of several protocols."""
