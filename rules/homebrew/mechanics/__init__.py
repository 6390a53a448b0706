"""One module or package a mechanic: its order kinds, steps, checks, topics, carry-over and computer moves."""
