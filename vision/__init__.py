"""Pictures in, squares and turns out. Knows nothing of any game or its art."""
