"""This package holds the wizard game's bots."""
