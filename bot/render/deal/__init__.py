"""A deal's card, and the replies around it."""
