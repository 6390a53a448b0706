"""Secrets from a fixed seed, so that a game played in a test goes the same way every time."""

from random import Random


class SeededSecrets:
    """Stands in for the `secrets` module."""

    def __init__(self):
        self.sources = {}
        """One for each size, so that how many messages were marked does not move the dice."""

    def token_hex(self, size):
        return self.sources.setdefault(size, Random(0)).randbytes(size).hex()
