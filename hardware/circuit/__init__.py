"""This package defines the four circuits in SKiDL: hub, row board, pad and panel."""
