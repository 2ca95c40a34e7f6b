"""Leagues, in which everybody plays everybody once: pairings, standings and their storage."""
