"""This package tracks what lies on each square, from whatever devices work. It knows no game."""
