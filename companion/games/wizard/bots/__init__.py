"""Bots for the wizard game."""
