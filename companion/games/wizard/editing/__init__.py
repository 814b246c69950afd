"""This package makes a box from a form that its owner fills in, in "Add my box" or in the editor."""
