"""This package makes `vision/comparator.onnx` from generated pictures alone.

It is not installed with the program.
"""
