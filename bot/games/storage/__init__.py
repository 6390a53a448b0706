"""Reading a game's stored states and changes, whichever release wrote them."""
