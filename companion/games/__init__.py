"""The rules of both games: no I/O, no clock, and no chance beyond what a record holds."""
