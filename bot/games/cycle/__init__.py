"""Closing a turn and opening the next: its deadline, lock, hold, resolution and publication."""
