"""Each game is one folder here, and `base` holds what they all share."""
