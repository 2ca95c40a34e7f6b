"""The real bot, as a child process, against a stand-in for Discord on loopback."""
