"""Leagues, for any game that two people play in turns."""
