"""Reading words and numbers however they were typed, and writing them the way a sentence wants them."""
