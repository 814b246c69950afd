"""This package keeps the data folder safe: its database, its lock, and what the table was taught."""
