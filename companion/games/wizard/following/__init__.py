"""Compares the table with the public view of the game: what was played, what to ask, what to put back."""
