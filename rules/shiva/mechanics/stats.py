"""Buying levels on the stat ladders, at once or by instalments."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, Any, ClassVar

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Draft, Order, Quote, scores
from rules.core.orders.filtered_name import FilteredName
from rules.core.orders.forms import NO_VERB
from rules.core.orders.levels import DIRECTIONS, Movement, level_after, read_movement
from rules.core.orders.slots import Match, Name, NewName, Number, Options, Slot, Typed
from rules.core.turns.events import only
from rules.core.turns.turn import Given
from rules.core.wording.prose import count, percent
from rules.core.wording.words import write_number
from rules.shiva.accounts import next_level
from rules.shiva.blanks import RedundantAmount, Story
from rules.shiva.mechanics.spending import SPENDING_WORDS, ByInstalments, pay_and_apply
from rules.shiva.mechanics.stories import ask_story_worth, reward_story
from rules.shiva.state import Nation, OrderContext, ShivaTurn
from rules.shiva.terms import Stat
from rules.shiva.view import ShivaDraft, ShivaView

_MENU_REACH = 25
"""How many levels either way are offered, since a house rule can make a ladder of any length."""
_RISING = {
    Stat.CIVIL: ("civilian leadership", "civil"),
    Stat.MILITARY: ("military",),
    Stat.COLONIAL: ("colonial",),
    Stat.EDUCATION: ("schools",),
    Stat.INFRASTRUCTURE: ("roads",),
    Stat.AGRICULTURE: ("farming", "farms"),
    Stat.ARMY: ("land quality", "army training", "army"),
    Stat.NAVY: ("naval quality", "sea quality", "fleet quality", "navy training", "navy"),
}
_DERIVED = {
    "Population": "Agriculture and Infrastructure make it grow",
    "Economy": "it follows from your domestic economy, trade and colonies",
    "Culture": "it follows from Education, Religion and religious centres",
    "National Confidence": "it follows from Civil Leadership, Education, Infrastructure and Agriculture",
    Stat.MORALE: "only victories raise it",
}


class ChangeStat(ByInstalments):
    """An order that pays toward a new level of one stat."""

    section = "Government"

    story: Story = ""

    @property
    def target(self) -> Stat:
        raise NotImplementedError

    @property
    def purpose(self) -> str:
        return self.target

    def level_for(self, nation: Nation) -> int:
        """The level that the stat will have once it is paid for."""
        raise NotImplementedError

    def quote(self, draft: ShivaDraft) -> Quote:
        nation = draft.view.nation
        house = draft.view.house
        stat = self.target
        outcome = f"{stat} becomes {house.ladders[stat].show(self.level_for(nation))}."
        return self.pay_toward(draft, next_level(nation, house, stat), stat, outcome)

    def apply(self, nation: Nation, context: OrderContext) -> str:
        stat = self.target
        account = next_level(nation, context.house, stat).after(self.ep)
        if not account.complete:
            nation.paid[stat] = account.paid
            return f"You have paid {account} toward {stat}."
        set_level(nation, stat, self.level_for(nation))
        return f"{stat} is now {context.house.ladders[stat].show(nation.stats[stat])}."


def set_level(nation: Nation, stat: Stat, level: int) -> None:
    """Move a stat, note the move for this turn's unrest, and clear its instalments."""
    nation.so_far.moved[stat] = abs(level - nation.stats[stat])
    nation.stats[stat] = level
    nation.paid.pop(stat, None)


def cannot_rise(view: ShivaView, stat: Stat) -> str:
    """Why the stat's next level cannot be bought, or nothing."""
    nation = view.nation
    ladder = view.house.ladders[stat]
    headroom = ladder.highest - nation.stats[stat]
    if not headroom:
        return f"{stat} is already at its highest, {ladder.show(ladder.highest)}."
    if stat is Stat.COLONIAL and not nation.colonies:
        return "Colonial Leadership can be raised only once you have a colony."
    if stat in (Stat.ARMY, Stat.NAVY):
        if headroom == 1:
            return f"{ladder.show(ladder.highest)} cannot be bought. It is won in battle."
        if headroom == 2 and not (stat in nation.services and nation.services[stat].blooded):
            battles = count(view.house.battles_for_veteran, "land battle" if stat is Stat.ARMY else "sea battle")
            return f"{ladder.show(ladder.highest - 1)} needs a significant war first: {battles} against one nation."
    return ""


def _cannot_improve(draft: ShivaDraft, name: str) -> str:
    return f"{name} cannot be bought: {_DERIVED[name]}." if name in _DERIVED else cannot_rise(draft.view, Stat(name))


@dataclass(frozen=True, eq=False)
class _StatName(FilteredName):
    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        # `Raise an army` asks for troops, and not for Army Quality.
        is_a_new_force = typed.stem(at - 1) in ("a", "an", "new") and typed.stem(at) in ("army", "navy")
        return (match for match in super().read(typed, at) if not is_a_new_force or match.end > at + 1)


_IMPROVABLE = _StatName(
    "stat", lambda _: {str(name): str(name) for name in (*_RISING, *_DERIVED)}, _RISING, obstacle=_cannot_improve
)


@dataclass(frozen=True, eq=False)
class _StatedLevel(RedundantAmount):
    """The level that a player may write after a stat, although it can only be the next."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        if at and typed.tokens[at - 1].stem == "to":
            yield from super().read(typed, at)
            return
        # `+1` and `by one level` only say what the order does anyway. After a colon, `+1` is the stat sheet's figure.
        start = at + 1 if typed.stem(at) == "by" else at
        step = typed.number(start)
        if step and step[0] == 1:
            is_signed = typed.tokens[start].text == "+1" and ":" not in typed.before(at)
            if start > at or is_signed or typed.stem(step[1]) == "level":
                yield Match(None, step[1])


class Improve(ChangeStat):
    """Raise a stat by one level. Name a smaller payment to pay for it over several turns."""

    kind = "improve"
    form = "improve {stat} [to {level}] [for {ep}] [: {story}]"
    verbs = ("raise", "increase", "upgrade", "train", "invest", "EP", "points", "boost", "fund", NO_VERB)
    extra_words = f"{SPENDING_WORDS} by level finish continue"
    example = "improve Education for 2 EP"
    one_per = ("stat",)

    stat: Annotated[str, _IMPROVABLE]
    level: Annotated[int | None, _StatedLevel("level")] = None

    @property
    def target(self) -> Stat:
        return Stat(self.stat)

    def level_for(self, nation: Nation) -> int:
        return nation.stats[self.target] + 1

    def quote(self, draft: ShivaDraft) -> Quote:
        level = self.level_for(draft.view.nation)
        if self.level not in (None, level):
            shown = draft.view.house.ladders[self.target].show(level)
            raise Refused(f"{self.stat} rises one level a turn, and the next is {shown}.")
        return super().quote(draft)

    def judge_story(self, turn: ShivaTurn, faction: FactionId) -> None:
        reward_story(turn, faction, self.stat, self.story)


@dataclass(frozen=True, eq=False)
class _Level(Slot):
    """A level by its name or number, or as one step `up` or `down`."""

    noted_stems: ClassVar[frozenset[str]] = frozenset(DIRECTIONS)

    stat: Stat
    any_distance: bool = False

    def _levels(self, draft: ShivaDraft) -> dict[int, str]:
        ladder = draft.view.house.ladders[self.stat]
        now = draft.view.nation.stats[self.stat]
        levels = range(max(ladder.lowest or 0, now - _MENU_REACH), min(ladder.highest, now + _MENU_REACH) + 1)
        return {level: str(level) if ladder.numbered else ladder.show(level) for level in levels}

    def _obstacle(self, draft: ShivaDraft, level: int) -> str:
        ladder = draft.view.house.ladders[self.stat]
        now = draft.view.nation.stats[self.stat]
        if not ladder.holds(level):
            return f"{self.stat} runs from {ladder.show(ladder.lowest or 0)} to {ladder.show(ladder.highest)}."
        if level == now:
            return f"{self.stat} is already {ladder.show(now)}."
        if abs(level - now) > 1 and not self.any_distance:
            next_step = now + 1 if level > now else now - 1
            return f"{self.stat} moves one step a turn: first to {ladder.show(next_step)}."
        return ""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        view = typed.draft.view
        token = typed.tokens[at]
        if token.stem in DIRECTIONS:
            yield Match(Movement(Decimal(1), "by", DIRECTIONS[token.stem]), at + 1, scores.UNLIKELY)
        is_numbered = view.house.ladders[self.stat].numbered
        if not is_numbered:
            yield from Name(self.noun, self._levels).read(typed, at)
        # The stat sheet shows a level as `+2`, so a plus sign may mean either a level or a step.
        is_unclear = token.text.startswith("+") and (token.text != "+1" or ":" in typed.before(at))
        if is_unclear and typed.stem(at - 1) != "to":
            return
        for match in read_movement(Number(self.noun, units=("step",)), typed, at):
            if is_numbered or match.value.relation == "by":
                yield replace(match, score=match.score + scores.LIKELY)

    def settle(self, value: Any, others: Mapping[str, Any], draft: Draft[Any]) -> Any:
        if not isinstance(value, Movement):
            return value
        return level_after(value, Decimal(draft.view.nation.stats[self.stat]), write_number)

    def write(self, value: int, draft: Draft[Any]) -> str:
        return self._levels(draft).get(value, str(value))

    def choices(self, draft: Draft[Any]) -> Options:
        return {level: name for level, name in self._levels(draft).items() if not self._obstacle(draft, level)}

    def verify(self, value: int, draft: Draft[Any]) -> None:
        if obstacle := self._obstacle(draft, value):
            raise Refused(obstacle)


class Reform(ChangeStat):
    """An order for a stat that moves either way, and whose moving may upset people."""

    stat: ClassVar[Stat]
    extra_words = f"{SPENDING_WORDS} change move level adopt economic government gov"
    one_per = ()

    level: int

    @property
    def target(self) -> Stat:
        return self.stat

    def level_for(self, nation: Nation) -> int:
        return self.level

    def judge_story(self, turn: ShivaTurn, faction: FactionId) -> None:
        nation = turn.state.factions[faction]
        question = (
            f"{nation.name} is changing its {self.stat}. How many points does its story take off the unrest risk?"
        )
        nation.so_far.calmed += ask_story_worth(
            turn, faction, self.stat, question, self.story, turn.state.house.story_points
        )


class SetReligion(Reform):
    """Move Religion one step up or down its ladder. The change risks unrest, which a story may soften."""

    kind = "religion"
    form = "religion to {level} [for {ep}] [: {story}]"
    verbs = ("religion",)
    example = "religion to Secular"
    stat = Stat.RELIGION

    level: Annotated[int, _Level("step", Stat.RELIGION)]


class SetFreedom(Reform):
    """Move Economic Freedom one step. More of it brings income and discoveries, and unrest under tight control."""

    kind = "freedom"
    form = "freedom to {level} [for {ep}] [: {story}]"
    verbs = ("freedom",)
    example = "freedom to 3"
    stat = Stat.FREEDOM

    level: Annotated[int, _Level("level", Stat.FREEDOM)]


class SetControl(Reform):
    """Set Government Control to any level. A jump of more than one risks unrest, which a story may soften."""

    kind = "control"
    form = "control to {level} [for {ep}] [: {story}]"
    verbs = ("control",)
    example = "control to 1"
    stat = Stat.CONTROL

    level: Annotated[int, _Level("level", Stat.CONTROL, any_distance=True)]

    def quote(self, draft: ShivaDraft) -> Quote:
        quote = super().quote(draft)
        view = draft.view
        beyond = abs(self.level - view.nation.stats[self.stat]) - 1
        if beyond < 1:
            return quote
        risk = f"So large a jump adds {percent(beyond * view.house.unrest_per_grievance)} to the chance of unrest."
        return replace(quote, warning=f"{quote.warning} {risk}".strip())


class ChooseFaith(Order):
    """Name your nation's faith. A captured religious centre serves only a captor of the same faith."""

    kind = "faith"
    form = "faith {faith}"
    example = "faith Catholic"
    one_per = ()
    before_start = True

    faith: Annotated[str, NewName("faith")]

    def check(self, draft: ShivaDraft) -> Quote:
        return Quote(f"Your people's faith will be {self.faith}.")


def choose_faiths(turn: ShivaTurn) -> None:
    turn.carry_out(ChooseFaith, _choose_faith)


def _choose_faith(turn: ShivaTurn, given: Given[ChooseFaith]) -> None:
    turn.state.factions[given.faction].faith = given.order.faith
    turn.tell(only(given.faction), "faith", "Government", f"Your people's faith is {given.order.faith}.")


def change_stats(turn: ShivaTurn) -> None:
    turn.carry_out(ChangeStat, pay_and_apply)
