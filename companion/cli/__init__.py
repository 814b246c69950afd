"""The commands are the one place where the parts are wired together."""
