"""What `barkade simulate` runs: games between computer players, and their figures."""
