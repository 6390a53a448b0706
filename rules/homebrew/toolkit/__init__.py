"""What mechanics are made with. `mechanic.py` says what each one gives the rest of the game."""
