"""The rulings of the turn in hand, numbered for the moderators, and how each has been answered."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.games.campaign import Campaign
from bot.games.playing.posts import Post, posts_of, remarks_on
from bot.store.tables import CaseRow
from rules.core.errors import Refused
from rules.core.history.changes import Verdict
from rules.core.model import FactionId
from rules.core.turns.free_orders import answer_implied_by_a_story
from rules.core.turns.rulings import Ruling

PostsByFaction = Mapping[FactionId, Sequence[Post]]


@dataclass(frozen=True, slots=True)
class Case:
    """A ruling of the turn in hand, with its number and the moderator's verdict on it."""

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
        """Whether it needs a moderator before the turn goes out."""
        return self.row.raised and would_wait(self.ruling, settled=self.row.settled, answered=self.verdict is not None)

    @property
    def answer(self) -> str:
        """What the rules will get if the turn is published now."""
        if self.verdict is not None:
            with suppress(Refused):
                return self.ruling.read(self.verdict.value)
        return self.ruling.default

    @property
    def stamp(self) -> str:
        """A hash of the question. Its buttons carry it, so that they cannot answer one that has changed since."""
        return _stamp_of(self.row.ruling)

    @property
    def verdict_stamp(self) -> str:
        """A hash of the verdict. Its buttons carry it, so that they cannot replace an answer that was not seen."""
        return _stamp_of(self.row.verdict)

    @property
    def answer_for_a_story(self) -> str:
        """What a story or effects go with, if the moderator gives no answer beside them."""
        return self.answer if self.verdict else answer_implied_by_a_story(self.ruling)


def would_wait(ruling: Ruling, *, settled: bool, answered: bool) -> bool:
    """Whether a ruling needs a moderator. A routine one does only if it has changed under an answer."""
    return not settled and (answered or not ruling.routine)


def _stamp_of(stored: object) -> str:
    """Hash a value as it is stored, so that the stamp stays put when its class gains a field."""
    return hashlib.sha256(json.dumps(stored, ensure_ascii=False, separators=(",", ":")).encode()).hexdigest()[:8]


def cases_of(campaign: Campaign) -> list[Case]:
    """The cases of the turn in hand, by number, moot ones too."""
    rows = campaign.session.rows(CaseRow, turn_id=campaign.game.turn_id)
    return [Case.of(row) for row in sorted(rows, key=lambda row: row.number)]


def raised_cases(campaign: Campaign) -> list[Case]:
    """The cases that the turn still asks."""
    return [case for case in cases_of(campaign) if case.row.raised]


def posts_by_faction(campaign: Campaign) -> PostsByFaction:
    """The posts of the turn in hand."""
    return {faction: posts_of(row) for faction, row in campaign.rows.order_sheets().items()}


def posts_of_parties(campaign: Campaign, ruling: Ruling) -> PostsByFaction:
    """The posts of a ruling's parties alone."""
    rows = map(campaign.rows.order_sheet, ruling.parties)
    return {row.faction: posts_of(row) for row in rows if row}


def posted_about(ruling: Ruling, posts: PostsByFaction) -> dict[FactionId, list[str]]:
    """What a ruling's parties have posted about its scene, beyond their orders."""
    remarks = {party: remarks_on(ruling.scene, posts.get(party, ())) for party in ruling.parties}
    return {party: said for party, said in remarks.items() if said}


def as_asked(ruling: Ruling, posts: PostsByFaction) -> Ruling:
    """A ruling as the moderators get it: one that a player has posted about is no routine."""
    return ruling.model_copy(update={"routine": False}) if posted_about(ruling, posts) else ruling


def update_cases(campaign: Campaign, rulings: Sequence[Ruling]) -> list[Case]:
    """Bring the cases into line with what the turn asks now, and return those raised.

    A case keeps its number and its answer, even while it is moot.
    """
    known = cases_of(campaign)
    posts = posts_by_faction(campaign)
    asked = {ruling.key: as_asked(ruling, posts) for ruling in rulings}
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
