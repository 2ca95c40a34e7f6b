"""What all games share: the declaration, the lobby, starting, stopping and publishing."""
