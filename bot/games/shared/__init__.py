"""The parts of a game that several folders read and write."""
