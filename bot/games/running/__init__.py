"""Running a use case: finding its game, taking its turn, committing it and asking its questions."""
