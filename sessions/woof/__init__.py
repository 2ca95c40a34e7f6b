"""What Woof Days stores beside its games: the daily puzzle and practice."""
