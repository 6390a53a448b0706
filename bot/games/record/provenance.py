"""Whether an export's claims about its rules can be true. A false one would excuse an entry from the replay."""

import re
from dataclasses import dataclass
from importlib.metadata import version

from bot.games.record.archive_format import ArchivedGame, ArchivedSnapshot
from rules.core.errors import Refused
from rules.registry import RULE_SETS, is_built_in


@dataclass(frozen=True, slots=True)
class Provenance:
    """The revision of the rules that made an entry, and the version of the state that they stored."""

    revision: int
    version: int


def check_provenance(game: ArchivedGame, snapshot: ArchivedSnapshot, parent: Provenance | None) -> Provenance:
    """Check one entry's claim against the file and its parent, and return it."""
    claimed = Provenance(snapshot.revision, snapshot.version)
    if game.version == 1 and claimed.revision != 1:
        raise Refused(f"it claims revision {claimed.revision}, and a file of version 1 is older than revisions.")
    _check_existed(game, claimed)
    if parent and claimed.revision < parent.revision:
        raise Refused(f"it claims revision {claimed.revision}, and follows a state of revision {parent.revision}.")
    if parent and claimed.version < parent.version:
        raise Refused(f"it claims state version {claimed.version}, and follows a state of version {parent.version}.")
    return claimed


def _check_existed(game: ArchivedGame, claimed: Provenance) -> None:
    """Check that one of our own games had that revision and version. Another package's do not go by our releases."""
    if not is_built_in(game.rules_id):
        return
    rules = RULE_SETS[game.rules_id]
    if claimed.version < rules.state_version:
        raise Refused(f"it claims state version {claimed.version}, which {rules.title} never had.")
    if game.version > 1 and _numbers(game.release) > _numbers(version("turnkeeper")):
        return
    unknown = f"which {rules.title} had not reached in the release that wrote this file"
    if claimed.revision > rules.revision:
        raise Refused(f"it claims revision {claimed.revision}, {unknown}.")
    if claimed.version > (rules.state_version if game.version == 1 else rules.stored_version):
        raise Refused(f"it claims state version {claimed.version}, {unknown}.")


def _numbers(release: str) -> list[int]:
    """A release's major, minor and patch numbers."""
    return [int(number) for number in re.findall(r"[0-9]+", release)[:3]]
