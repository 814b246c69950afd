"""This package serves the table over HTTP: its routes, its pages and the server that runs them."""
