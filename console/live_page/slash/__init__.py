"""Slash commands as they are typed into the message box."""
