"""This package lets a phone be the camera: its key, what it sends, and how to aim it."""
