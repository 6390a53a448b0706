"""What a game gives the bot. `ruleset.py` is the whole record, and the other modules are its parts."""
