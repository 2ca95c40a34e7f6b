"""Woof Days in a channel."""
