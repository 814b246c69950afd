"""This package hosts games: it stores every change, seats the players, and sends each their view."""
