"""Mending what is stored."""
