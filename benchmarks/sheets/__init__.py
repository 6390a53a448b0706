"""For each game, the order sheet that is dearest to price."""
