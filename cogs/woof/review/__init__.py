"""The private review of a finished game."""
