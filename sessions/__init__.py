"""Stored games: the database, the lobby, the path that every move takes, and timers."""

import moved

moved.install(__name__)
