"""This package holds the HTTP routes that only the wizard game has."""
