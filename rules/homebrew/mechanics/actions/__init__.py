"""The actions that a rule file gives its players, with the blanks that they ask for."""
