"""Working out a rule's formulas and effects: from what one faction knows, or during a turn."""
