"""The games' rules and computer players: pure functions, with no I/O and no clock."""
