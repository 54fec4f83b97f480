"""One tournament in one channel, from its payouts to its result."""
