"""What a game stores between two turns. `world.py` has the whole of it."""
