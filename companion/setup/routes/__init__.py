"""This package holds the routes of the host's pages for the hardware."""
