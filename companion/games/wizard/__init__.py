"""This package is the wizard game, Kumo no Ue no Mahōtsukai."""
