"""Holding the database to what people asked for and what they were shown."""
