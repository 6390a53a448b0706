"""What moderators change in a game that has been set up: its rules, map, catalogue and things."""
