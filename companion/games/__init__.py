"""Each game is one folder here. `base` holds what they all share, and `registry` lists them."""
