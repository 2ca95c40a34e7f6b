"""What legal moves do to the state: the opening, actions, fights and the course of a turn."""
