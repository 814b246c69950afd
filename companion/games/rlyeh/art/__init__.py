"""This package draws the auction game's cards, for the pages and the printer."""
