"""Players that are a function of their seat's view and a secret seed, and of nothing else."""
