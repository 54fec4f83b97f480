"""The replies about a league's nights, seasons and debts."""
