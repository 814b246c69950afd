"""This package examines each part of the table, and says what to check when one fails."""
