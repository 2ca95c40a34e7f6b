"""What is kept about people and servers beyond a single game."""
