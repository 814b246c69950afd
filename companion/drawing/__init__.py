"""This package holds vector drawings and their colours, and renders them as SVG or as pixels."""
