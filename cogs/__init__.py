"""Discord: commands, reactions, buttons, message text and publishing."""
