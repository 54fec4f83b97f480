"""Games, with their deals and nights."""
