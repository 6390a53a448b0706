"""Occupied cities: taking and giving them back, their uprisings, and winning them over."""

import math
from collections.abc import Collection
from decimal import Decimal

from rules.core.arithmetic import rounded
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote, Route
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.turn import Given
from rules.core.wording.prose import count, listed, percent
from rules.nova_terra.accounts import city_partnership_upkeep
from rules.nova_terra.assets import UnitId
from rules.nova_terra.blanks import OccupiedCity, OtherNation
from rules.nova_terra.forces import garrison_needed, refuge
from rules.nova_terra.house import DOLLARS, NovaHouse, dollars, share
from rules.nova_terra.mechanics.culture import ROLLS, chance, roll_against
from rules.nova_terra.mechanics.land_battles import (
    Assault,
    LandSide,
    fight,
    losses_in_words,
    militia,
    remove_empty_forces,
    retreat,
)
from rules.nova_terra.mechanics.sea_battles import SECTION
from rules.nova_terra.state import City, CityId, HeldCity, NovaTurn, World
from rules.nova_terra.terms import Matter, Readiness
from rules.nova_terra.view import NovaDraft


def occupy(world: World, key: CityId, holder: FactionId, occupier: FactionId) -> None:
    """Pass a city from whoever holds it to an occupier."""
    loser = world.factions[holder]
    if key in loser.held:
        city = loser.held.pop(key).model_copy(update={"partner_turns": None, "open_to": []})
    else:
        fields = loser.cities.pop(key).model_dump()
        city = HeldCity(**fields, owner=holder, culture=dict(loser.culture), harbour=loser.harbours.pop(key, None))
    world.factions[occupier].held[key] = city


def hand_over(world: World, key: CityId, occupier: FactionId, heir: FactionId) -> None:
    """End an occupation: the city and its harbour become the heir's own."""
    held = world.factions[occupier].held.pop(key)
    nation = world.factions[heir]
    nation.cities[key] = City(**held.model_dump(include=set(City.model_fields)))
    if held.harbour:
        nation.harbours[key] = held.harbour
    world.arms_caches.pop(key, None)


def drive_out(turn: NovaTurn, faction: FactionId, place: CityId, fighters: Collection[UnitId]) -> None:
    """Clear a nation's marines out of a lost city. Those who fought may get away, and reserves are lost."""
    for force in turn.state.factions[faction].forces.values():
        if force.place == place and force.readiness is Readiness.RESERVE:
            force.companies = {}
    retreat(turn, faction, list(fighters), place)


def defenders_of(world: World, faction: FactionId, place: CityId, away: Collection[tuple[str, UnitId]]) -> list[UnitId]:
    forces = sorted(world.factions[faction].forces.items())
    present = (key for key, force in forces if force.place == place and force.readiness is not Readiness.RESERVE)
    return [key for key in present if (faction, key) not in away]


def revolt_chance(city: HeldCity, garrison: int, deliveries: int, house: NovaHouse) -> Decimal:
    needed = garrison_needed(city.output, house)
    if city.partner_turns is not None or garrison >= needed:
        return Decimal(0)
    return house.revolt_chance * (needed - garrison) / needed + house.revolt_per_delivery * deliveries


def roll_revolts(turn: NovaTurn, away: Collection[tuple[FactionId, UnitId]]) -> None:
    world = turn.state
    for faction in turn.factions:
        nation = world.factions[faction]
        for key, city in sorted(nation.held.items()):
            guards = defenders_of(world, faction, key, away)
            garrison = sum(nation.forces[guard].size for guard in guards)
            if not (risk := revolt_chance(city, garrison, world.arms_caches.get(key, 0), world.house)):
                continue
            # The die is not shown, since with the odds it would give away any smuggled arms.
            if turn.dice.roll(f"revolt/{key}", 100).total <= risk:
                _revolt(turn, faction, key, guards)
            else:
                short = count(garrison_needed(city.output, world.house) - garrison, "company")
                text = f"{city.name} stayed quiet, but yields nothing: its garrison is {short} short."
                turn.tell(only(faction), "sullen", SECTION, text, secret_roll=True)


def _revolt(turn: NovaTurn, occupier: FactionId, key: CityId, guards: list[UnitId]) -> None:
    world = turn.state
    nation = world.factions[occupier]
    city = nation.held[key]
    rebels = math.ceil(city.output / world.house.output_per_rebel) + world.arms_caches.get(key, 0)
    assault = Assault(
        key,
        f"revolt battle/{key}",
        LandSide(f"{city.name}'s militia", [city.owner], [militia(rebels, key)]),
        LandSide(f"{turn.who(occupier).whose} garrison", [occupier], [nation.forces[guard] for guard in guards]),
    )
    if (freed := fight(turn, assault)) is None:
        return
    world.arms_caches.pop(key, None)
    result = f", threw out the garrison and rejoined {turn.who(city.owner)}" if freed else ", and was put down"
    news = f"{city.name} rose against {turn.who(occupier)}{result}. {losses_in_words(assault)}"
    turn.tell(
        everyone(occupier, city.owner), "city-freed" if freed else "revolt-crushed", SECTION, news, weight=Weight.MAJOR
    )
    if freed:
        hand_over(world, key, occupier, city.owner)
        drive_out(turn, occupier, key, guards)
    remove_empty_forces(world)


class CityPolicy(Order):
    """An order about a city that the nation occupies."""

    one_per = ("city",)

    city: OccupiedCity

    def enact(self, turn: NovaTurn, given: Given["CityPolicy"], city: HeldCity) -> None:
        raise NotImplementedError


class Withdraw(CityPolicy):
    """Give an occupied city back to its owner. Your garrison goes home."""

    kind = "withdraw"
    form = "withdraw from {city}"
    verbs = ("evacuate", "return", "give back")
    example = "withdraw from Keelhaul"

    def check(self, draft: NovaDraft) -> Quote:
        city = draft.view.nation.held[self.city]
        return Quote(f"Give {city.name} back to {draft.view.name_of(city.owner)}.")

    def enact(self, turn: NovaTurn, given: Given[CityPolicy], city: HeldCity) -> None:
        world = turn.state
        nation = world.factions[given.faction]
        hand_over(world, self.city, given.faction, city.owner)
        for force in nation.forces.values():
            if force.place == self.city:
                force.place = refuge(nation, self.city) or self.city
        news = f"{turn.who(given.faction)} gave {city.name} back to {turn.who(city.owner)}."
        turn.tell(everyone(given.faction, city.owner), "city-returned", SECTION, news, weight=Weight.MAJOR)


class Permit(CityPolicy):
    """Let another nation spread propaganda in a city that you occupy, or with a second such order, stop it."""

    kind = "permit"
    form = "permit {nation} in {city}"
    verbs = ("allow",)
    extra_words = "propaganda"
    example = "permit Meridia in Keelhaul"
    route = Route.COVERT

    nation: OtherNation

    def check(self, draft: NovaDraft) -> Quote:
        city = draft.view.nation.held[self.city]
        name = draft.view.others[self.nation]
        may = "may no longer" if self.nation in city.open_to else "may"
        return Quote(f"{name} {may} `sway` the people of {city.name}.")

    def enact(self, turn: NovaTurn, given: Given[CityPolicy], city: HeldCity) -> None:
        city.open_to = sorted({*city.open_to} ^ {self.nation})
        leave = "gave {} leave" if self.nation in city.open_to else "withdrew leave for {}"
        text = f"{turn.who(given.faction)} {leave.format(turn.who(self.nation))} to `sway` the people of {city.name}."
        turn.tell(only(given.faction, self.nation), "permitted", "Covert operations", text)


class Integrate(CityPolicy):
    """Make a partner of an occupied city whose culture matches yours. It then yields in full and needs no garrison."""

    kind = "integrate"
    form = "integrate {city}"
    verbs = ("partnership", "partner", "propose partnership")
    example = "integrate Keelhaul"

    def check(self, draft: NovaDraft) -> Quote:
        view = draft.view
        house = view.house
        city = view.nation.held[self.city]
        if city.partner_turns is not None:
            raise Refused(f"{city.name} is already your partner.")
        gaps = [
            f"{stat} is {city.culture[stat]}, not {own}"
            for stat, own in view.nation.culture.items()
            if city.culture[stat] != own
        ]
        if gaps:
            raise Refused(f"Its culture must match yours, and its {listed(gaps)}. `sway` it first.")
        odds = percent(rounded(chance(Matter.PARTNERSHIP, city.culture)))
        return Quote(
            f"Offer {city.name} a partnership, at {dollars(city_partnership_upkeep(house))} a turn. "
            f"The dice give it {odds}, and you pay only if it agrees.",
            {DOLLARS: share(house.partnership_fee, min(city.output, view.economy))},
        )

    def enact(self, turn: NovaTurn, given: Given[CityPolicy], city: HeldCity) -> None:
        turn.require(given.faction, given.quote.cost)
        rolls = [
            roll_against(
                turn.dice.roll(f"partnership/{self.city}/{stat}", 100),
                city.name,
                city.culture,
                Matter.PARTNERSHIP,
                stat,
            )
            for stat in ROLLS[Matter.PARTNERSHIP]
        ]
        if not all(roll.passed for roll in rolls):
            text = f"{city.name} turned down your partnership."
            turn.tell(only(given.faction), "integration-failed", "Diplomacy", text, weight=Weight.NOTABLE, rolls=rolls)
            return
        turn.charge(given, f"Treaties: partnership with {city.name}")
        city.partner_turns = 0
        news = f"{city.name} accepted a partnership with {turn.who(given.faction)}, its occupier."
        turn.tell(everyone(given.faction, city.owner), "integrated", "Diplomacy", news, weight=Weight.MAJOR)


class Annex(CityPolicy):
    """Make a city that has been your partner for long enough one of your own, with its industry and harbour."""

    kind = "annex"
    form = "annex {city}"
    verbs = ("amalgamate", "absorb")
    example = "annex Keelhaul"

    def check(self, draft: NovaDraft) -> Quote:
        house = draft.view.house
        city = draft.view.nation.held[self.city]
        if city.partner_turns is None:
            raise Refused(f"{city.name} must be your partner first: `integrate {city.name}`.")
        if (wait := house.amalgamation_years * house.turns_per_year - city.partner_turns) > 0:
            raise Refused(f"{city.name} must stay your partner for {count(wait, 'more turn')}.")
        return Quote(f"Make {city.name} a city of your own.")

    def enact(self, turn: NovaTurn, given: Given[CityPolicy], city: HeldCity) -> None:
        if city.partner_turns is None:
            raise Refused("The partnership lapsed this turn.")
        hand_over(turn.state, self.city, given.faction, given.faction)
        news = f"{city.name} has been annexed by {turn.who(given.faction)}."
        turn.tell(everyone(given.faction, city.owner), "annexed", "Diplomacy", news, weight=Weight.MAJOR)


def govern_occupied_cities(turn: NovaTurn) -> None:
    """Carry out the orders about occupied cities.

    It comes after the fighting, so that nobody gives a city away from under an invasion.
    """
    turn.carry_out(CityPolicy, _enact)
    for nation in turn.state.factions.values():
        for city in nation.held.values():
            if city.partner_turns is not None:
                city.partner_turns += 1


def _enact(turn: NovaTurn, given: Given[CityPolicy]) -> None:
    if (city := turn.state.factions[given.faction].held.get(given.order.city)) is None:
        raise Refused("You no longer hold that city.")
    given.order.enact(turn, given, city)


def pay_city_partners(turn: NovaTurn) -> None:
    upkeep = city_partnership_upkeep(turn.state.house)
    for faction in turn.factions:
        nation = turn.state.factions[faction]
        for _, city in sorted(nation.held.items()):
            if city.partner_turns is None:
                continue
            if nation.can_pay(DOLLARS, upkeep):
                turn.pay(faction, DOLLARS, upkeep, f"Treaties: upkeep with {city.name}")
            else:
                city.partner_turns = None
                news = f"{turn.who(faction)} could not pay for the partnership with {city.name}, which lapsed."
                turn.tell(everyone(faction), "treaty-lapsed", "Diplomacy", news, weight=Weight.NOTABLE)
