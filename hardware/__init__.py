"""This package describes the circuit and the box, and generates all that a builder needs from them."""
