"""The readers and the camera: observations in, proposed actions out."""
