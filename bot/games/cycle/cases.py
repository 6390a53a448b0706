"""The rulings of the turn in hand, numbered for the moderators, and how each has been answered."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.games.campaign import Campaign
from bot.games.playing.posts import posts_of, remarks_on
from bot.store.tables import CaseRow, OrderSheetRow
from rules.core.errors import Refused
from rules.core.history.changes import Verdict
from rules.core.model import FactionId
from rules.core.turns.free_orders import answer_implied_by_a_story
from rules.core.turns.rulings import Ruling


@dataclass(frozen=True, slots=True)
class Case:
    row: CaseRow
    ruling: Ruling
    verdict: Verdict | None

    @classmethod
    def of(cls, row: CaseRow) -> "Case":
        return cls(row, Ruling.model_validate(row.ruling), Verdict.model_validate(row.verdict) if row.verdict else None)

    @property
    def number(self) -> int:
        return self.row.number

    @property
    def waits(self) -> bool:
        """A routine ruling waits only if it has changed under an answer."""
        return self.row.raised and not self.row.settled and (self.verdict is not None or not self.ruling.routine)

    @property
    def answer(self) -> str:
        """What the rules will get if the turn is published now."""
        if self.verdict is not None:
            with suppress(Refused):
                return self.ruling.read(self.verdict.value)
        return self.ruling.default

    @property
    def stamp(self) -> str:
        """Carried by its buttons, so that they cannot answer a question that has changed since."""
        return _stamp_of(self.row.ruling)

    @property
    def verdict_stamp(self) -> str:
        """Carried by its buttons too, so that they cannot replace an answer that the moderator has not seen."""
        return _stamp_of(self.row.verdict)

    @property
    def answer_for_a_story(self) -> str:
        """What a story or effects go with, if the moderator gives no answer beside them."""
        return self.answer if self.verdict else answer_implied_by_a_story(self.ruling)


def _stamp_of(stored: object) -> str:
    """Hash a value as it is stored, so that the stamp stays put when its class gains a field."""
    return hashlib.sha256(json.dumps(stored, ensure_ascii=False, separators=(",", ":")).encode()).hexdigest()[:8]


def cases_of(campaign: Campaign) -> list[Case]:
    rows = campaign.session.rows(CaseRow, turn_id=campaign.game.turn_id)
    return [Case.of(row) for row in sorted(rows, key=lambda row: row.number)]


def raised_cases(campaign: Campaign) -> list[Case]:
    return [case for case in cases_of(campaign) if case.row.raised]


def posted_about(campaign: Campaign, ruling: Ruling) -> dict[FactionId, list[str]]:
    """What its parties' posts say of its scene, beyond their orders."""
    rows = (campaign.session.row(OrderSheetRow, turn_id=campaign.game.turn_id, faction=one) for one in ruling.parties)
    return {row.faction: remarks for row in rows if row and (remarks := remarks_on(ruling.scene, posts_of(row)))}


def _as_asked(campaign: Campaign, ruling: Ruling) -> Ruling:
    """One that a player has posted about is no routine."""
    return ruling.model_copy(update={"routine": False}) if posted_about(campaign, ruling) else ruling


def update_cases(campaign: Campaign, rulings: Sequence[Ruling]) -> list[Case]:
    """Given what the turn asks now. A case keeps its number and its answer, even while it is moot."""
    known = cases_of(campaign)
    asked = {ruling.key: _as_asked(campaign, ruling) for ruling in rulings}
    for case in known:
        ruling = asked.pop(case.ruling.key, None)
        case.row.raised = ruling is not None
        if ruling is not None and ruling != case.ruling:
            case.row.ruling = ruling.model_dump(mode="json")
            case.row.settled = False
    for number, ruling in enumerate(sorted(asked.values(), key=lambda ruling: ruling.routine), len(known) + 1):
        row = CaseRow(turn_id=campaign.game.turn_id, number=number, ruling=ruling.model_dump(mode="json"))
        campaign.session.add(row)
    return raised_cases(campaign)
