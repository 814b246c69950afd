"""This package holds the rules of Fram R'lyeh, the auction game. Rule numbers are those of docs/rlyeh.md."""
