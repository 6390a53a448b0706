"""Every way that a game's state can change. A game is a list of these, which is what makes it replayable."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from rules.core.contract.edit import Edit
from rules.core.contract.ruleset import AnyRuleSet, AnyState
from rules.core.contract.upgrades import Removed, Renamed
from rules.core.dice import Dice
from rules.core.errors import Refused
from rules.core.history.edits import Edited, apply_edits
from rules.core.history.resolve import Inputs, Outcome, resolve, take_over
from rules.core.maps.atlas import Atlas
from rules.core.model import FactionId, Frozen
from rules.core.orders import Filed
from rules.core.turns.events import MODERATORS, Event, Weight, everyone, only
from rules.core.turns.post_rulings import answer_posts
from rules.core.turns.rulings import Answer, Ruling
from rules.core.turns.turn import Record, Turn
from rules.core.wording.persons import in_storable_form

BY_A_RULING = "Moderator's ruling"
"""The reason that a ledger gives for a ruling's effect."""


class SetUp(Frozen):
    """The making of a game's first state."""

    type: Literal["set-up"] = "set-up"
    scenario: str
    """The file itself, even the starter's, which a later release may change."""
    seats: int
    atlas: Atlas | None = Field(default=None, exclude_if=lambda atlas: atlas is None)

    def apply(self, rules: AnyRuleSet, state: AnyState | None, dice: Dice) -> Outcome[Any]:
        if self.atlas and rules.map_rules is None:
            raise Refused(f"{rules.title} has a map of its own, and cannot be played on yours.")
        first = rules.set_up(rules.read_scenario(self.scenario).with_atlas(self.atlas), self.seats, dice)
        return Outcome(first, Turn(first, dice, {}, {}).record())


class Verdict(Answer):
    """An answer to a ruling, with the edits that the moderator adds to it."""

    effects: list[Edit] = Field(default_factory=list)
    """Made to the state that the turn leaves."""


class Resolved(Frozen):
    """One turn, as all that went into it."""

    type: Literal["turn"] = "turn"
    orders: dict[FactionId, list[Filed]]
    answers: dict[str, Verdict] = Field(default_factory=dict)
    silent: list[FactionId] = Field(default_factory=list)
    notices: list[Event] = Field(default_factory=list)
    """What the moderators add to the results."""
    posts: list[Ruling] = Field(default_factory=list)
    """What the moderators are asked about each faction's posts, beside what the rules ask."""

    def apply(self, rules: AnyRuleSet, state: AnyState, dice: Dice) -> Outcome[Any]:
        orders = {faction: rules.load_orders(state.house, filed) for faction, filed in self.orders.items()}
        inputs = Inputs(orders, self.answers, frozenset(self.silent))
        outcome = resolve(rules, state, inputs, dice, lambda turn: self._take_effects(rules, turn))
        outcome.record.events.extend(self.notices)
        return outcome

    def _take_effects(self, rules: AnyRuleSet, turn: Turn[Any]) -> None:
        answer_posts(turn, self.posts, self.answers)
        for ruling in turn.record().rulings:
            if (verdict := self.answers.get(ruling.key)) and verdict.effects:
                _take_effect(rules, turn, ruling, verdict)


def _take_effect(rules: AnyRuleSet, turn: Turn[Any], ruling: Ruling, verdict: Verdict) -> None:
    """Make a verdict's effects. Only moderators are told, since one may touch what the ruling's audience cannot see."""
    try:
        edited = _apply_effects(rules, in_storable_form(turn.state), verdict.effects)
    except Refused as refusal:
        # Another answer may have removed what this one would change, and that must not stop the turn.
        text = f"{ruling.question} Your effects could not be made. {refusal}"
        turn.tell(MODERATORS, "effect-failed", "Rulings", text, weight=Weight.MAJOR)
        return
    text = f"{ruling.question} {'; '.join(map(str, edited.differences))}."
    turn.tell(MODERATORS, "effect", "Rulings", text, weight=Weight.NOTABLE)
    turn.events.extend(_news_of(edited))
    turn.ledger.extend(edited.ledger)
    turn.state = edited.state


def _news_of(edited: Edited[Any]) -> list[Event]:
    events = [Event(everyone(), "nations", "News", news, Weight.MAJOR) for news in edited.news]
    accounts = [difference.account for difference in edited.differences if difference.account]
    for account in accounts:
        for faction, letter in account.letters.items():
            events.append(Event(only(faction), "nation-holdings", "News", letter, Weight.NOTABLE))
    return events


def _apply_effects(rules: AnyRuleSet, state: AnyState, effects: list[Edit]) -> Edited[Any]:
    """Make a verdict's edits.

    One that waited through an upgrade may name a field by its old name, or one that has gone.
    """
    try:
        return apply_edits(rules, state, effects, BY_A_RULING)
    except Refused:
        for step in rules.upgrades:
            if isinstance(step, Renamed):
                effects = [Edit(path=step.follow(effect.path), value=effect.value) for effect in effects]
            elif isinstance(step, Removed):
                effects = [effect for effect in effects if not step.is_on(effect.path)]
        if not effects:
            raise
        return apply_edits(rules, state, effects, BY_A_RULING)


class TakenOver(Frozen):
    """A newcomer's taking over of a faction, between turns."""

    type: Literal["take-over"] = "take-over"
    faction: FactionId

    def apply(self, rules: AnyRuleSet, state: AnyState, dice: Dice) -> Outcome[Any]:
        return take_over(rules, state, self.faction, dice)


class Amended(Frozen):
    """A moderator's edits. Each one's before and after is an event for the moderators. The players' news follows."""

    type: Literal["edit"] = "edit"
    edits: list[Edit]
    reason: str

    def apply(self, rules: AnyRuleSet, state: AnyState, dice: Dice) -> Outcome[Any]:
        edited = apply_edits(rules, state, self.edits)
        events = [Event(MODERATORS, "edit", "Edits", str(difference)) for difference in edited.differences]
        events += _news_of(edited)
        return Outcome(edited.state, Record(events=events, ledger=edited.ledger, rolls=[], rulings=[], refused={}))


Change = Annotated[SetUp | Resolved | TakenOver | Amended, Field(discriminator="type")]
CHANGE: TypeAdapter[Change] = TypeAdapter(Change)
