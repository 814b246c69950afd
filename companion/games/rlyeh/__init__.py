"""This package is the auction game, Fram R'lyeh."""
