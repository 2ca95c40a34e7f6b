"""The database as a file: its schema, backups, and who has it open."""
