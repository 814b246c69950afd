"""This package is the dispute desk, which explains why a road does or does not reach the castle.

It uses public facts only, and does no I/O.
"""
