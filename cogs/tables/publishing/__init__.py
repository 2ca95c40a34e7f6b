"""Making a channel show what the store holds."""
