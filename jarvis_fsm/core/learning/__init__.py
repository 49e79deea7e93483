"""Learning rules from false fires and missed calls."""
