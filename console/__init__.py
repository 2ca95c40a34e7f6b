"""The `barkade` command."""
