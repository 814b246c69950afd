"""The camera. Only `glance` may be imported by a table that has none, since the rest loads OpenCV."""
