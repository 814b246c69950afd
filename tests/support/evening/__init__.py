"""Whole games played with simulated hands, on a simulated clock, through the real sensing chain."""
