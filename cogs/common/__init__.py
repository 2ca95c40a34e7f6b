"""What every game's cog is built from."""
