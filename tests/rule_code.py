"""Watches where the bot runs rule code, in every test that has a server."""

import asyncio
import sys
import threading
from functools import wraps

from bot.games.storage.positions import Position
from bot.store.transactions import Transaction
from bot.work.workers import Workers
from rules.core.contract.ruleset import RuleSet
from rules.core.orders import Draft

WAYS_IN = (
    (Draft, "quote"),
    (Position, "_parse"),
    (Position, "view"),
    (RuleSet, "draft"),
    (RuleSet, "load_orders"),
    (RuleSet, "order_kinds"),
    (Workers, "run_within"),
)


def watch_rule_code(monkeypatch):
    """Start watching. The set that is returned gathers each place that runs it on the event loop or under the lock."""
    misplaced = set()
    here = threading.local()
    lock = Transaction.lock
    close = Transaction.close

    def locking(session):
        if not session.is_locked:
            here.locked_by = callers()[:2]
        lock(session)

    def closing(session):
        here.locked_by = None
        close(session)

    def watched(function):
        @wraps(function)
        def call(*args, **options):
            if locked_by := getattr(here, "locked_by", None):
                misplaced.add(f"{callers()[:3]} under the lock taken by {locked_by}")
            elif asyncio._get_running_loop() and (found := callers()):
                misplaced.add(f"{found[:3]} on the event loop")
            return function(*args, **options)

        return call

    monkeypatch.setattr(Transaction, "lock", locking)
    monkeypatch.setattr(Transaction, "close", closing)
    for owner, name in WAYS_IN:
        monkeypatch.setattr(owner, name, watched(getattr(owner, name)))
    return misplaced


def callers():
    """The use cases and cogs on the stack, innermost first; or none, if a test called them itself."""
    found = []
    frame = sys._getframe()
    while frame:
        module = frame.f_globals.get("__name__", "")
        if module.rpartition(".")[2].startswith("test_"):
            return []
        if module.startswith(("bot.games", "bot.delivery", "bot.schedule", "cogs")):
            found.append(f"{module}.{frame.f_code.co_name}")
        frame = frame.f_back
    return found
