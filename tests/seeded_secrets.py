"""Secrets from a fixed seed, so that a game played in a test goes the same way every time."""

from random import Random

from bot.games.campaign import outbox
from bot.games.shared import turns


class SeededSecrets:
    """Stands in for the `secrets` module."""

    def __init__(self):
        self.sources = {}
        """One for each size, so that how many messages were marked does not move the dice."""

    def token_hex(self, size):
        return self.sources.setdefault(size, Random(0)).randbytes(size).hex()


def seed_secrets(set_attribute):
    """Put new seeded secrets wherever games get theirs, with `setattr` or a monkeypatch's, and return them."""
    secrets = SeededSecrets()
    set_attribute(turns, "token_hex", secrets.token_hex)
    set_attribute(outbox, "secrets", secrets)
    return secrets
