"""The daily puzzle, its post in a channel, and practice."""
