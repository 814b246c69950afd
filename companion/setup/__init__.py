"""This package teaches the table its tags, its wiring and its cards, and checks that each part works."""
