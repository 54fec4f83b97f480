"""The commands that calculate, and the controls under their replies."""
