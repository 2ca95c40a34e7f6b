"""Stored games: the database, the lobby, the path that every move takes, and timers."""
