"""The commands: the one place where the parts are wired together."""
