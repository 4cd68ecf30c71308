"""One socket's requests: their order, their limits and their answers."""
