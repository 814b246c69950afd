"""This package holds the auction game's bots."""
