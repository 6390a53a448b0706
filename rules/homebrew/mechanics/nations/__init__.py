"""How a rule file's nations are founded, split, merged, renamed and retired."""
