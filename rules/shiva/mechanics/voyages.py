"""Voyages of discovery, and the voyage round the world."""

from typing import Annotated

from rules.core.dice import Roll
from rules.core.dice.checks import Band
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Quote
from rules.core.orders.slots import choice
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.turn import Given
from rules.core.wording.prose import indefinite, listed, percent
from rules.shiva import blanks
from rules.shiva.blanks import Story
from rules.shiva.geography import uncharted
from rules.shiva.house import ShivaHouse
from rules.shiva.mechanics.leaders import roll_for_leader, teach
from rules.shiva.mechanics.spending import SPENDING_WORDS, FixedPrice, costing, spend
from rules.shiva.mechanics.stories import ask_story_worth
from rules.shiva.plan import Plan
from rules.shiva.state import Nation, ShivaTurn, World
from rules.shiva.terms import Heading, Office, Region
from rules.shiva.view import ShivaDraft

SECTION = "Voyages"
_LOST = "lost"


def chance_of(needed: int, bonus: int = 0) -> str:
    """The chance, in words, that a d100 and the bonus reach `needed`."""
    return percent(min(max(101 - needed + bonus, 0), 100))


def _open_lands(world: World, region: Region) -> str:
    """A sentence for a report on a region's unclaimed lands, with its leading space. Empty if it has none."""
    names = [land.name for land in world.lands.values() if land.region is region and land.owner is None]
    return f" Explorers can now go to {listed(names, 'or', most=6)}." if names else ""


class VoyageOrder(FixedPrice):
    """An order for the turn's one voyage."""

    section = SECTION
    extra_words = f"{SPENDING_WORDS} send launch fund attempt discovery ships expedition coast"

    story: Story = ""

    def bonuses(self, nation: Nation, house: ShivaHouse) -> dict[str, int]:
        return {"captain": house.bonus_per_skill * nation.skill(Office.CAPTAIN)}

    def bonus(self, nation: Nation, house: ShivaHouse) -> int:
        return sum(self.bonuses(nation, house).values())

    def require_ships(self, draft: ShivaDraft) -> None:
        first = draft.view.house.ocean_ships_from
        if draft.view.turn < first:
            raise Refused(f"Nobody has ships fit for the ocean before turn {first}.")
        if draft.earlier(VoyageOrder):
            raise Refused("You can fund only one voyage a turn.")
        if not draft.projected(Plan).nation.squadrons:
            raise Refused("A voyage needs a squadron. Put `build 5 squadrons` before it.")


def _beyond_reach(draft: ShivaDraft, region: Region) -> str:
    view = draft.view
    if region in view.coasts:
        return f"Your ships already know {region.the}."
    within = uncharted(view.nation, view.house)
    if region not in within:
        nearer = listed((one.the for one in within), "or")
        advice = f" You can sail to {nearer}." if within else ""
        return f"No sea that you know leads to {region.the}.{advice}"
    return ""


class Voyage(VoyageOrder):
    """Chart the coast of a region next to one that your ships know. It adds to your trade, and opens its lands."""

    kind = "voyage"
    form = "voyage to {region} [for {ep}] [: {story}]"
    verbs = ("voyage", "VoD", "sail", "chart", "discover")
    example = "voyage to West Africa"

    region: Annotated[Region, blanks.region(_beyond_reach)]

    def bonuses(self, nation: Nation, house: ShivaHouse) -> dict[str, int]:
        second_try = house.second_try_bonus if self.region in nation.half_charted else 0
        return super().bonuses(nation, house) | {"second try": second_try}

    def quote(self, draft: ShivaDraft) -> Quote:
        self.require_ships(draft)
        house = draft.view.house
        chance = chance_of(house.voyage_success, self.bonus(draft.view.nation, house))
        return Quote(f"A voyage to {self.region.the}, with {indefinite(chance)} chance.", costing(house.voyage_price))


class Circumnavigate(VoyageOrder):
    """Try to sail round the world, as this turn's voyage. Fate decides which regions are charted on the way."""

    kind = "circumnavigate"
    form = "circumnavigate {heading} [for {ep}] [: {story}]"
    verbs = ("circumnavigation", "round world", "around world")
    extra_words = f"{VoyageOrder.extra_words} sail sailing voyage globe going heading"
    example = "circumnavigate west"

    heading: Annotated[Heading, choice("direction", Heading, {way: (f"{way}ward",) for way in Heading})]

    def quote(self, draft: ShivaDraft) -> Quote:
        view = draft.view
        house = view.house
        gates = house.circumnavigation_gates[view.nation.home.continent].toward(self.heading)
        if not any(gate in view.markets for gate in gates):
            raise Refused(
                f"To sail {self.heading} round the world you must know {listed((one.the for one in gates), 'or')}."
            )
        self.require_ships(draft)
        chance = chance_of(house.circumnavigation_success, self.bonus(view.nation, house))
        return Quote(
            f"Sail {self.heading} round the world, with {indefinite(chance)} chance of getting all the way.",
            costing(house.circumnavigation_price),
            "" if uncharted(view.nation, house) else "There is no coast left to chart.",
        )


def sail(turn: ShivaTurn) -> None:
    """Carry out the voyages, then the circumnavigations."""
    turn.carry_out(Voyage, _voyage)
    turn.carry_out(Circumnavigate, _circumnavigate)


def announce_discoveries(turn: ShivaTurn) -> None:
    """Tell everyone which regions each nation reached this turn, by sea or by land."""
    for faction in turn.factions:
        if found := dict.fromkeys(turn.state.factions[faction].so_far.reached):
            news = f"{turn.state.name_of(faction)} reached {listed(region.the for region in found)}."
            turn.tell(everyone(), "discoveries", "Discoveries", news)


def _set_out(turn: ShivaTurn, given: Given[VoyageOrder], partial: int, success: int) -> Roll:
    """Pay for a voyage and roll for it.

    `partial` is the least score that brings the ships home, and `success` the least that gets them all the way.
    """
    nation = turn.state.factions[given.faction]
    house = turn.state.house
    order = given.order
    if not nation.squadrons:
        raise Refused("You had no squadron left to send.")
    spend(turn, given)
    question = f"How many points does this story add to the d100 for {nation.name}'s voyage?"
    helped = ask_story_worth(turn, given.faction, "voyage", question, order.story, house.story_points)
    roll = turn.dice.roll(f"voyage/{given.faction}", 100)
    bands = Band(_LOST, min(partial, success) - 1), Band("turned back", success - 1), Band("all the way", passes=True)
    return roll.judged("The voyage", bands, order.bonuses(nation, house) | {"story": helped})


def _chart(nation: Nation, region: Region) -> None:
    if region not in nation.voyages:
        nation.voyages.append(region)
    nation.so_far.reached.append(region)
    nation.half_charted = [other for other in nation.half_charted if other is not region]


def _tell(turn: ShivaTurn, faction: FactionId, kind: str, news: str, roll: Roll) -> None:
    turn.tell(only(faction), kind, SECTION, news, weight=Weight.NOTABLE, rolls=[roll])


def _wreck(turn: ShivaTurn, faction: FactionId, bound: str, roll: Roll) -> None:
    turn.state.factions[faction].squadrons -= 1
    _tell(turn, faction, "voyage-lost", f"The squadron that sailed {bound} never came back.", roll)
    roll_for_leader(turn, faction, Office.CAPTAIN, succeeded=False)


def _voyage(turn: ShivaTurn, given: Given[Voyage]) -> None:
    world = turn.state
    faction = given.faction
    region = given.order.region
    nation = world.factions[faction]
    house = world.house
    roll = _set_out(turn, given, house.voyage_partial, house.voyage_success)
    if roll.passed:
        _chart(nation, region)
        _tell(turn, faction, "voyage", f"Your ships have charted {region.the}.{_open_lands(world, region)}", roll)
        roll_for_leader(turn, faction, Office.CAPTAIN, succeeded=True)
    elif roll.band.outcome != _LOST:
        if region not in nation.half_charted:
            nation.half_charted.append(region)
        news = f"Your ships turned back with {region.the} half charted. The next try gets +{house.second_try_bonus}."
        _tell(turn, faction, "voyage-partial", news, roll)
    else:
        _wreck(turn, faction, f"for {region.the}", roll)


def _circumnavigate(turn: ShivaTurn, given: Given[Circumnavigate]) -> None:
    faction = given.faction
    nation = turn.state.factions[faction]
    house = turn.state.house
    roll = _set_out(turn, given, house.circumnavigation_partial, house.circumnavigation_success)
    if roll.band.outcome == _LOST:
        _wreck(turn, faction, f"{given.order.heading} round the world", roll)
        return
    whole_way = roll.passed
    found = []
    for _ in range(house.circumnavigation_finds if whole_way else 1):
        within = uncharted(nation, house)
        if not within:
            break
        found.append(turn.dice.pick(f"landfall/{faction}", within))
        _chart(nation, found[-1])
    fate = "came home from round the world" if whole_way else "had to turn back"
    charted = listed(region.the for region in found) or "nothing new"
    _tell(turn, faction, "circumnavigation", f"Your ships {fate}, having charted {charted}.", roll)
    if whole_way:
        news = f"Ships from {nation.name} have sailed round the world."
        turn.tell(everyone(), "circumnavigated", "Discoveries", news, weight=Weight.NOTABLE)
        teach(turn, faction, Office.CAPTAIN)
