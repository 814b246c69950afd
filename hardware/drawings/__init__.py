"""This package makes the builder's drawings, as SVG."""
