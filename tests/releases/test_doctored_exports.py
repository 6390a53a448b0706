"""Whether or not a turn is replayed, a doctored roll, balance or secret fails, even under a checksum that fits."""

import hashlib
import json
from dataclasses import replace
from importlib.metadata import version

import pytest

from bot.games.record.archive import read_archive
from bot.games.record.verification import summary, verify
from rules.core.errors import Refused
from rules.registry import RULE_SETS
from tests.releases.frozen import GAMES, each

HOMEBREW = next(game for game in GAMES if game.rules_id == "homebrew")


def resealed(game):
    head = {key: value for key, value in game.items() if key not in ("history", "checksum")}
    pieces = (json.dumps(one, ensure_ascii=False, separators=(",", ":")) for one in (head, *game["history"]))
    return read_archive(json.dumps(game | {"checksum": hashlib.sha256("".join(pieces).encode()).hexdigest()}).encode())


def claiming(release, entries=slice(None), **fields):
    """Without a release, the file stays of version 1."""

    def claim(game):
        if release is not None:
            game.update(version=2, release=release)
        for entry in game["history"][entries]:
            entry.update(fields)

    return claim


EXCUSES = {
    "none": lambda game: None,
    "another revision": claiming("99.0.0", revision=99),
    "a newer state": claiming("99.0.0", version=99),
    "a missing rule set": lambda game: game.update(rules_id="home"),
}


def another_face(roll):
    roll["faces"][0] = roll["faces"][0] % roll["sides"] + 1


def shown_roll(game):
    return next(event["rolls"][0] for event in game["history"][-1]["record"]["events"] if event["rolls"])


def enrich(*entries):
    for entry in entries:
        funds = entry["state"]["factions"]["aurelia"]["funds"]
        funds["gold"] = str(float(funds["gold"]) + 1)


def replace_a_secret_and_its_hash(game):
    turn = next(turn for turn in game["turns"] if turn["result_id"] == game["snapshot_id"])
    turn.update(sealed_secret="0" * 64, sealed_hash=hashlib.sha256(b"0" * 64).hexdigest())


DOCTORINGS = {
    "a roll": (lambda game: another_face(game["history"][-1]["record"]["rolls"][0]), "the roll"),
    "a roll as it was shown": (lambda game: another_face(shown_roll(game)), "is shown as"),
    "an endless die": (lambda game: game["history"][-1]["record"]["rolls"][0].update(sides=2**300), "cannot be"),
    "a player's dice": (lambda game: game["rolls"][0].update(working="2d6 [7, 7] + 3"), "Roll 1"),
    "the last balance": (lambda game: enrich(game["history"][-1]), "funds.gold"),
    "the first balance": (lambda game: enrich(game["history"][0]), "funds.gold"),
    "every balance from one turn on": (lambda game: enrich(*game["history"][2:]), "funds.gold"),
    "a balance taken away": (lambda game: game["history"][-1]["state"]["factions"].pop("aurelia"), "funds.gold"),
    "a ledger line": (lambda game: game["history"][-1]["record"]["ledger"][0].update(amount="77"), "its ledger"),
    "a secret": (lambda game: game["turns"][1].update(open_secret="0" * 64), "do not match"),
    "a secret and its hash": (replace_a_secret_and_its_hash, "the roll"),
}


@pytest.mark.parametrize("excuse", EXCUSES)
@pytest.mark.parametrize("doctored", DOCTORINGS)
def test_a_doctored_export_fails(doctored, excuse):
    game = json.loads(HOMEBREW.export("ended"))
    doctor, named = DOCTORINGS[doctored]
    EXCUSES[excuse](game)
    doctor(game)
    with pytest.raises(Refused, match=named):
        list(verify(resealed(game)))


TODAY = version("turnkeeper")
FIRST = slice(1)
LAST = slice(-1, None)
FALSE_CLAIMS = {
    "a revision in a file older than revisions": claiming(None, LAST, revision=2),
    "a state version in a file older than upgrades": claiming(None, LAST, version=2),
    "a revision that this release lacks": claiming(TODAY, LAST, revision=99),
    "a revision that an earlier release lacked": claiming("0.1.0", revision=99),
    "a revision from no release": claiming("", revision=99),
    "a state version that this release lacks": claiming(TODAY, LAST, version=99),
    "a state version before the first": claiming("99.0.0", version=0),
    "revisions that go backwards": claiming("99.0.0", FIRST, revision=99),
    "state versions that go backwards": claiming("99.0.0", FIRST, version=99),
}


@pytest.mark.parametrize("claim", FALSE_CLAIMS)
def test_a_claim_that_cannot_be_true_excuses_no_replay(claim):
    game = json.loads(HOMEBREW.export("ended"))
    FALSE_CLAIMS[claim](game)
    with pytest.raises(Refused, match="claims"):
        list(verify(resealed(game)))


def test_an_invented_ledger_line_cannot_hide_in_one_turn_of_an_earlier_revision(monkeypatch):
    game = json.loads(HOMEBREW.export("ended"))
    monkeypatch.setitem(RULE_SETS, "homebrew", replace(RULE_SETS["homebrew"], revision=2))
    claiming(TODAY, slice(-1), revision=2)(game)
    last = game["history"][-1]
    line = next(
        one for one in last["record"]["ledger"] if (one["faction"], one["currency"]["id"]) == ("aurelia", "gold")
    )
    last["record"]["ledger"].append(line | {"amount": "1"})
    enrich(last)
    with pytest.raises(Refused, match="claims revision 1"):
        list(verify(resealed(game)))


@each(GAMES)
def test_an_honest_export_passes_with_no_rules_and_says_that_nothing_was_replayed(game):
    archive = resealed(json.loads(game.export("long")) | {"rules_id": "gone"})
    said = "\n".join(summary(archive.game, verify(archive)))
    assert "Replayed 0 of" in said
    assert "“gone” is not installed" in said
