"""A real Home Assistant on loopback, with stub devices, for the tests and the benchmark."""
