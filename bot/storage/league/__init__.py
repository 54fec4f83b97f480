"""A server's rules, players, history and debts."""
