"""This package turns observed squares into turns: what was played, what to ask, and what to put back."""
