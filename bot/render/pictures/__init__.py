"""Charts, as data and then as pictures."""
