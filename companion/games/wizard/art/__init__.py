"""This package draws the wizard game's cards and board, for the pages, the camera and the printer."""
