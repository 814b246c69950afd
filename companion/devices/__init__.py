"""This package drives the hardware. It knows bytes, pixels and pins, and no game."""
