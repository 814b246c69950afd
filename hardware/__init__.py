"""The circuit and the box, and everything that a builder needs drawn from them."""
