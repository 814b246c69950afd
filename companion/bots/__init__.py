"""This package runs any game's bots. A bot acts on its seat's view and a secret seed, and nothing else."""
