"""Finding players: the call list, and the calls that a lobby or a night's sign-up makes."""
