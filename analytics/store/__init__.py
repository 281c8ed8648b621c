"""The folder that keeps a group's hands."""
