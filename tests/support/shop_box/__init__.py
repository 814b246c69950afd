"""This package is a boxed game as a shop might sell it, with art and a map that the code has never seen.

Never adjust it to suit the reader.
"""
