"""The print-and-play kit, as a PDF. Lengths are in millimetres from the top left of the page."""
