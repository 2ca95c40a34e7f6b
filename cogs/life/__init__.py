"""A Dog's Life in a channel."""
