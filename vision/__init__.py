"""This package reads from pictures which card lies on each square, and in which rotation.

It knows nothing of any game or its art.
"""
