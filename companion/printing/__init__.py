"""This package lays out any game's printed parts as a PDF. Lengths are in mm from the page's top left."""
