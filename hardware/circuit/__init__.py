"""The four circuits, in SKiDL: hub, row board, pad and panel."""
