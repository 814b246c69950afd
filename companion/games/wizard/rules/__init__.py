"""This package holds the rules of Kumo no Ue no Mahōtsukai, the road-laying game.

Rule numbers are those of docs/wizard.md.
"""
