"""The Dog's Meow in a channel."""
