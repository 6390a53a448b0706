"""Every way that a game's state changes: a resolved turn, or a moderator's edit."""
