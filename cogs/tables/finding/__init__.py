"""Finding players: the call list, calls, and a further table when one is full."""
