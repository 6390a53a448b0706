"""What the steps of a turn work with: the turn in hand, its events, and the rulings that it asks for."""
