"""What each phrase means: a function from the phrase as it was matched to its clauses."""
