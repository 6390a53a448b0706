"""Feeds mangled input to every reader. Each must understand it or refuse it; any other exception is a fault.

The tests run a few cases of each from a fixed seed. For more: python -m scripts.fuzz --cases 5000 --seed 7
"""

import asyncio
import hashlib
import json
import re
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial, reduce
from itertools import islice, pairwise
from operator import getitem
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import hypothesis
import typer
from hypothesis import strategies as st

from bot.clock import wall_clock
from bot.games.access import Caller, Person
from bot.games.record import verification
from bot.games.record.archive import read_archive
from bot.games.record.importing import import_game
from bot.games.running.service import Games
from bot.sandbox.demo import play_demo
from bot.schedule.schedules import read_schedule
from bot.shards import Shards
from bot.store import schema
from bot.store.database import Database
from bot.uploads import decode_text
from bot.work.workers import NO_WORKERS
from rules.core.balance.simulation import computer_inputs, started
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.dice.notation import throw
from rules.core.errors import Refused
from rules.core.orders import Draft, Filed
from rules.core.orders.forms import write_order
from rules.core.reading.clause import read_order
from rules.core.reading.order_sets import order_lines
from rules.registry import RULE_SETS

_SHIP_REPORTS = Path(__file__).parents[1] / "tests/rules/nova_terra/reports"
_AWKWARD = (
    *("0", "-1", "0.001", "1e400", "9" * 40, "1,2,3", "1/0", "NaN", "inf", "²", "٣", "½", "50%", "$", ":", "(", ")"),
    *("*", "**", "`", "@everyone", "“", "—", "\u00a0", "\u200b", "\ufeff", "\n", "\r\n", "\t", "İ", "ß", "🎲"),
)
_AWKWARD_VALUES: tuple[Any, ...] = (None, True, 0, -1, 1, 2, 10**30, 0.5, "", "x", "NaN", "1e400", [], {}, [None])


@dataclass(frozen=True, slots=True)
class Target:
    """A reader to fuzz, and the inputs to give it."""

    inputs: st.SearchStrategy[Any]
    read: Callable[[Any], object]
    """Raises `Refused`, or asserts what must hold of whatever it understood."""

    def fuzz(self, cases: int, seed: int) -> Counter[str]:
        """Feed the reader so many inputs, and count those that it understood and refused."""
        outcomes = Counter[str]()

        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=cases, deadline=None, database=None, suppress_health_check=list(hypothesis.HealthCheck)
        )
        @hypothesis.given(self.inputs)
        def holds(given: Any) -> None:
            try:
                self.read(given)
                outcomes["understood"] += 1
            except Refused:
                outcomes["refused"] += 1

        holds()
        return outcomes


def mangled(samples: Sequence[str]) -> st.SearchStrategy[str]:
    """A sample, with a few of its words and signs replaced, dropped or added to."""
    split = [re.findall(r"\d+|[^\W\d]+|\s+|.", sample) for sample in samples]
    words = st.sampled_from(sorted({piece for pieces in split for piece in pieces}))
    novelties = st.one_of(
        st.just(""), words, st.sampled_from(_AWKWARD), st.integers(0, 100).map(str), st.text(max_size=4)
    )

    @st.composite
    def edited(draw: st.DrawFn) -> str:
        pieces = list(draw(st.sampled_from(split)))
        for _ in range(draw(st.integers(0, 4))):
            at = draw(st.integers(0, len(pieces)))
            pieces[at : at + draw(st.integers(0, 1))] = [draw(novelties)]
        return "".join(pieces)

    return edited()


def _first_draft(rules: AnyRuleSet) -> tuple[Draft[Any], list[str]]:
    """A faction's empty order sheet on turn 1, and what the computer would type on it."""
    state = started(rules, 6, 0)
    faction = next(iter(state.seats))
    draft = rules.draft(rules.view(state, faction))
    plan = draft.with_orders(computer_inputs(rules, state, 0)[0].orders[faction])
    return draft, [write_order(order, plan) for order in plan.orders]


def _orders(rules: AnyRuleSet) -> Target:
    empty, advice = _first_draft(rules)
    kinds = rules.order_kinds(empty.view.house)

    def read(text: str) -> None:
        draft = empty.with_orders([])
        for _, line in order_lines(text):
            order = read_order(line, kinds, draft)
            draft.add(order)
            stored = Filed.model_validate_json(Filed.of(order).model_dump_json())
            assert rules.load_orders(draft.view.house, [stored]) == [order]
            assert write_order(order, draft)

    return Target(mangled([*advice, *(kind.example for kind in kinds)]), read)


def _dice() -> Target:
    def read(text: str) -> None:
        assert throw(text, "5e" * 32, "roll") == throw(text.replace("d", "D"), "5e" * 32, "roll")

    return Target(mangled(["2d6+3", "d%", "4d6kh3 + 2", "3d6!", "5d10>=7", "(1d8 - 1) * 2 / d4", "10d2!dl4"]), read)


def _schedules() -> Target:
    # The night before the clocks change in Europe.
    now = datetime(2026, 3, 28, 22, tzinfo=UTC)

    def read(text: str) -> None:
        ahead = islice(read_schedule(text).after(now, now), 5)
        assert all(sooner < later for sooner, later in pairwise([now, *ahead]))

    samples = ["every 1h 30m", "daily 1:30 Europe/London", "Sat, Sun 8pm New York", "*/15 0-6 29 2 1-5 Tokyo", "manual"]
    return Target(mangled(samples), read)


def _ship_reports() -> Target:
    rules = RULE_SETS["nova-terra"]
    empty, _ = _first_draft(rules)

    def read(text: str) -> None:
        assert rules.documents is not None
        if rules.documents.inspect(text) is None:
            raise Refused("That is no ship report.")
        draft = empty.with_orders([])
        draft.add(rules.documents.to_order(text, draft))

    reports = sorted(_SHIP_REPORTS.iterdir())
    return Target(mangled([decode_text(file.read_bytes(), file.name) for file in reports]), read)


def _imports() -> Target:
    with TemporaryDirectory() as folder:
        asyncio.run(play_demo(RULE_SETS["shiva"], None, 1, Path(folder), lambda: None))
        exported = Path(folder, "game.json").read_text(encoding="utf-8")

    def read(edits: Sequence[tuple[tuple[Any, ...], Any]]) -> None:
        game = json.loads(exported)
        for path, value in sorted(edits, key=lambda edit: -len(edit[0])):
            reduce(getitem, path[:-1], game)[path[-1]] = value
        data = _resealed(game)
        with suppress(Refused):
            list(verification.verify(read_archive(data)))
        with TemporaryDirectory() as folder:
            asyncio.run(_import_into(Path(folder), data))

    paths = list(_paths(json.loads(exported)))
    # Most paths are deep in some state, and the file's own frame deserves as much attention.
    places = st.sampled_from([path for path in paths if len(path) <= 4]) | st.sampled_from(paths)
    return Target(st.lists(st.tuples(places, st.sampled_from(_AWKWARD_VALUES)), max_size=2), read)


def _resealed(game: dict[str, Any]) -> bytes:
    """The export with a checksum that fits, or that would be the only thing tested."""
    head = {key: value for key, value in game.items() if key not in ("history", "checksum")}
    pieces = [head, *(game["history"] if isinstance(game["history"], list) else ())]
    compact = "".join(json.dumps(piece, ensure_ascii=False, separators=(",", ":")) for piece in pieces)
    return json.dumps(game | {"checksum": hashlib.sha256(compact.encode()).hexdigest()}).encode()


async def _import_into(folder: Path, data: bytes) -> None:
    with closing(Database(str(folder / "fuzz.db"))) as database:
        schema.upgrade(database)
        games = Games(database, NO_WORKERS, wall_clock, Shards(), lambda campaign: None)
        await import_game(games, Caller(Person(1, "Someone"), 1, None, manages_server=True), data, None)


def _paths(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[Any, ...]]:
    if not isinstance(value, dict | list):
        return
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in children:
        yield (*path, key)
        yield from _paths(child, (*path, key))


TARGETS: dict[str, Callable[[], Target]] = {
    **{f"orders-{key}": partial(_orders, rules) for key, rules in RULE_SETS.items()},
    "dice": _dice,
    "schedules": _schedules,
    "ship-reports": _ship_reports,
    "imports": _imports,
}


def main(
    names: Annotated[list[str] | None, typer.Argument(help="The starts of targets' names; by default, all.")] = None,
    cases: int = 2000,
    seed: int = 1,
) -> None:
    chosen = [name for name in TARGETS if not names or name.startswith(tuple(names))]
    if not chosen:
        raise typer.BadParameter(f"Choose from: {', '.join(TARGETS)}.")
    faults = 0
    for name in chosen:
        try:
            outcomes = TARGETS[name]().fuzz(cases, seed)
            typer.echo(f"{name}: {outcomes['understood']:,} understood, {outcomes['refused']:,} refused")
        except Exception:
            faults += 1
            typer.echo(f"{name}: FAULT\n{traceback.format_exc(-4)}")
    raise typer.Exit(1 if faults else 0)


if __name__ == "__main__":
    typer.run(main)
