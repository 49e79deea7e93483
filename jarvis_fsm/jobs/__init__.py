"""What the optional jobs share: their place in the daemon, their agents and their budgets."""
