"""The art: one vector source for the pages, the camera and the printer."""
