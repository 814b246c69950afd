"""Bots for the auction game."""
