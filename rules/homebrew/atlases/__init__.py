"""Where a game's map comes from, and how it is put into the game."""
