"""Raising, hiring, moving and disbanding divisions and squadrons."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.core.arithmetic import divide_up
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Quote
from rules.core.orders.forms import Shorthand
from rules.core.orders.slots import Name
from rules.core.turns.events import only
from rules.core.turns.turn import Given
from rules.core.wording.prose import count, listed
from rules.shiva import blanks
from rules.shiva.accounts import total, upkeep
from rules.shiva.blanks import COLONY, DIVISIONS, ESCORT, MOST_UNITS, SQUADRONS, Divisions, Payment
from rules.shiva.geography import needs_ships
from rules.shiva.house import EP, ShivaHouse, ep
from rules.shiva.mechanics.spending import SPENDING_WORDS, FixedPrice, PredictableOrder, costing
from rules.shiva.plan import Plan
from rules.shiva.state import CityOrLand, Nation, OrderContext, PlaceId, ShivaTurn, Troops, World
from rules.shiva.terms import Stat
from rules.shiva.view import ShivaDraft, ShivaView


class Deployment(PredictableOrder):
    """An order that raises or moves forces.

    They take effect as they were given, so each can count on those before it.
    """

    section = "Forces"

    def explain(self, draft: ShivaDraft, nation: Nation) -> Quote:
        """What it means, or `Refused`. `nation` is as the earlier orders leave it."""
        raise NotImplementedError

    def price(self, nation: Nation, context: OrderContext) -> int:
        return 0

    def confirm(self, world: World, faction: FactionId) -> None:
        """Refuse it if other nations' orders have overtaken it."""

    def quote(self, draft: ShivaDraft) -> Quote:
        nation = draft.projected(Plan).nation
        return replace(self.explain(draft, nation), cost=costing(self.price(nation, draft.view)))

    def add_to(self, plan: Plan, quote: Quote) -> None:
        self.apply(plan.nation, plan.view)

    def upkeep_warning(self, nation: Nation, view: ShivaView) -> str:
        """A warning if the order raises the nation's upkeep, or nothing."""
        after = nation.with_own_forces()
        self.apply(after, view)
        bill = total(upkeep(after, view.house))
        return f"Upkeep rises to {ep(bill)} a turn." if bill > total(upkeep(nation, view.house)) else ""


def overseas_fee(nation: Nation, house: ShivaHouse, sent: int) -> int:
    """The EP for sending more divisions overseas.

    It is rounded on the nation's total, of which what was overseas already is paid for.
    """
    paid = nation.so_far.overseas
    return divide_up(paid + sent, house.overseas_per_ep) - divide_up(paid, house.overseas_per_ep)


def army_room(nation: Nation, house: ShivaHouse) -> int:
    """How many more standing divisions its Population supports."""
    return max(house.divisions_per_population * nation.population - nation.divisions, 0)


def require_standing_armies(view: ShivaView) -> None:
    first = view.house.standing_armies_from
    if view.turn < first:
        raise Refused(f"There are no standing armies before turn {first}. `hire` troops instead.")


def require_passage(view: ShivaView, nation: Nation, place: CityOrLand) -> None:
    """Refuse a move to a place that troops can neither march nor be shipped to."""
    if needs_ships(nation, view.house, place.region):
        if place.region not in view.coasts:
            raise Refused(f"Your troops have no way to {place.name}. Make a voyage to {place.region.the} first.")
        if not nation.fleet:
            raise Refused(f"Troops need a squadron to carry them to {place.name}.")


class _RaiseForces(FixedPrice, Deployment):
    """An order for so many units, or for as many as so many EP will buy."""

    extra_words = f"{SPENDING_WORDS} raise build recruit new more add get extra additional purchase increase expand by"

    ep: Payment = None

    def terms(self, house: ShivaHouse) -> tuple[int | None, int]:
        """The units asked for, and how many an EP buys."""
        raise NotImplementedError

    def units(self, house: ShivaHouse) -> int:
        asked, rate = self.terms(house)
        if asked is not None:
            return asked
        if self.ep is not None:
            return self.ep * rate
        raise Refused(f"Say how many, as in `{self.example}`.")

    def price(self, nation: Nation, context: OrderContext) -> int:
        _, rate = self.terms(context.house)
        return divide_up(self.units(context.house), rate)

    def warning(self, nation: Nation, view: ShivaView) -> str:
        _, rate = self.terms(view.house)
        most = self.price(nation, view) * rate
        bargain = f"The same price would buy {most}." if most > self.units(view.house) else ""
        return f"{bargain} {self.upkeep_warning(nation, view)}".strip()


class Recruit(_RaiseForces):
    """Raise standing divisions, at home or in a colony. They serve until they are lost or disbanded."""

    kind = "recruit"
    form = "recruit [{divisions}] [in {colony}] [for {ep}]"
    verbs = (Shorthand("divisions"), Shorthand("divs"), Shorthand("troops"))
    extra_words = f"{_RaiseForces.extra_words} standing army colonial train"
    example = "recruit 10 divisions"

    divisions: Divisions = None
    colony: Annotated[PlaceId | None, COLONY] = None

    def terms(self, house: ShivaHouse) -> tuple[int | None, int]:
        return self.divisions, house.divisions_per_ep

    def explain(self, draft: ShivaDraft, nation: Nation) -> Quote:
        view = draft.view
        units = self.units(view.house)
        require_standing_armies(view)
        room = army_room(nation, view.house)
        if units > room:
            most = view.house.divisions_per_population * nation.population
            raise Refused(f"Your Population supports {most} standing divisions, so there is room for {room} more.")
        quality = view.house.ladders[Stat.ARMY].show(nation.stats[Stat.ARMY])
        return Quote(f"Raise {self._raised(nation, view)}, as {quality}.", warning=self.warning(nation, view))

    def _raised(self, nation: Nation, context: OrderContext) -> str:
        where = context.place(self.colony).label if self.colony else nation.cities[nation.capital].name
        return f"{count(self.units(context.house), 'division')} in {where}"

    def apply(self, nation: Nation, context: OrderContext) -> str:
        if self.colony:
            nation.garrison(context.place(self.colony)).colonial += self.units(context.house)
        else:
            nation.army.standing += self.units(context.house)
        return f"You raised {self._raised(nation, context)}, and have {nation.divisions} in all."


class Hire(_RaiseForces):
    """Hire good troops for this turn only. They cost less than standing divisions, and have no upkeep."""

    kind = "hire"
    form = "hire [{divisions}] [for {ep}]"
    verbs = ("mercenaries", "hired")
    extra_words = f"{_RaiseForces.extra_words} divisions troops professional"
    example = "hire 16 divisions"

    divisions: Divisions = None

    def terms(self, house: ShivaHouse) -> tuple[int | None, int]:
        return self.divisions, house.hired_per_ep

    def explain(self, draft: ShivaDraft, nation: Nation) -> Quote:
        hired = count(self.units(draft.view.house), "division")
        return Quote(f"Hire {hired} for this turn only.", warning=self.warning(nation, draft.view))

    def apply(self, nation: Nation, context: OrderContext) -> str:
        nation.army.hired += self.units(context.house)
        return f"You hired {count(self.units(context.house), 'division')} for the turn."


class BuildShips(_RaiseForces):
    """Build squadrons, for voyages, for carrying troops and for war. They serve until lost or disbanded."""

    kind = "ships"
    form = "build [{squadrons}] [for {ep}]"
    verbs = (Shorthand("squadrons"), Shorthand("ships"))
    extra_words = f"{_RaiseForces.extra_words} launch fleet"
    example = "build 5 squadrons"

    squadrons: Annotated[int | None, SQUADRONS, Field(gt=0, le=MOST_UNITS)] = None

    def terms(self, house: ShivaHouse) -> tuple[int | None, int]:
        return self.squadrons, house.squadrons_per_ep

    def explain(self, draft: ShivaDraft, nation: Nation) -> Quote:
        built = count(self.units(draft.view.house), "squadron")
        return Quote(f"Build {built}.", warning=self.warning(nation, draft.view))

    def apply(self, nation: Nation, context: OrderContext) -> str:
        nation.squadrons += self.units(context.house)
        return f"You built {count(self.units(context.house), 'squadron')}, and have {nation.fleet} in all."


def forces_in_words(divisions: int | None, squadrons: int | None) -> str:
    return listed(count(units, noun) for noun, units in (("division", divisions), ("squadron", squadrons)) if units)


def require_free(asked: int | None, free: int, noun: str, where: str = "at home") -> None:
    """Refuse an order that asks for more units than are free."""
    if (asked or 0) > free:
        raise Refused(f"You have {count(free, noun)} free {where}, counting the orders before this one.")


class Disband(Deployment):
    """Send home divisions or squadrons away for good, to save their upkeep."""

    kind = "disband"
    form = "disband [{divisions}] [{squadrons}]"
    verbs = ("dismiss", "scrap", "demobilise", "demobilize")
    example = "disband 5 divisions"

    divisions: Divisions = None
    squadrons: Annotated[int | None, ESCORT, Field(gt=0)] = None

    def explain(self, draft: ShivaDraft, nation: Nation) -> Quote:
        if not self.divisions and not self.squadrons:
            raise Refused(f"Say how many, as in `{self.example}`.")
        require_free(self.divisions, nation.army.standing, "standing division")
        require_free(self.squadrons, nation.squadrons, "squadron")
        return Quote(f"Disband {forces_in_words(self.divisions, self.squadrons)}.")

    def apply(self, nation: Nation, context: OrderContext) -> str:
        nation.army.standing -= min(self.divisions or 0, nation.army.standing)
        nation.squadrons -= min(self.squadrons or 0, nation.squadrons)
        return f"You disbanded {forces_in_words(self.divisions, self.squadrons)}."


def _cannot_garrison(draft: ShivaDraft, place: CityOrLand) -> str:
    view = draft.view
    if place.is_city and place.owner == view.faction and place.region is view.nation.home:
        return f"All your divisions at home already defend {place.name}."
    if place.owner == view.faction or (place.owner is None and place.id in view.nation.posts):
        return ""
    return f"{place.name} is neither your own ground nor your trading post on nobody's."


class Station(FixedPrice, Deployment):
    """Send standing divisions from home to guard a colony, a conquest or a trading post."""

    kind = "station"
    form = "station {divisions} in {place} [for {ep}]"
    verbs = ("garrison", "reinforce", "send", "move", "deploy")
    extra_words = SPENDING_WORDS
    example = "station 5 divisions in Ghana"

    divisions: Annotated[int, DIVISIONS, Field(gt=0)]
    place: Annotated[PlaceId, blanks.place("place", _cannot_garrison)]

    def _overseas(self, nation: Nation, context: OrderContext) -> int:
        exempt = self.place in nation.colonies or context.place(self.place).region is nation.home
        return 0 if exempt else self.divisions

    def price(self, nation: Nation, context: OrderContext) -> int:
        return overseas_fee(nation, context.house, self._overseas(nation, context))

    def explain(self, draft: ShivaDraft, nation: Nation) -> Quote:
        place = draft.view.place(self.place)
        require_free(self.divisions, nation.army.standing, "standing division")
        require_passage(draft.view, nation, place)
        meaning = f"Station {count(self.divisions, 'division')} in {place.label}."
        return Quote(meaning, warning=self.upkeep_warning(nation, draft.view))

    def apply(self, nation: Nation, context: OrderContext) -> str:
        place = context.place(self.place)
        sent = min(self.divisions, nation.army.standing)
        nation.so_far.overseas += self._overseas(nation, context)
        nation.army.standing -= sent
        nation.garrison(place).standing += sent
        return f"You stationed {count(sent, 'division')} in {place.label}."


def _garrisons(draft: ShivaDraft) -> dict[PlaceId, str]:
    view = draft.view
    return {key: view.place(key).label for key in (*view.nation.garrisons, *view.nation.colonies) if key in view.places}


GARRISON = Name("garrison", _garrisons)


def troops_in(nation: Nation, base: PlaceId | None) -> Troops:
    """The garrison of a place or, given None, the army at home."""
    return nation.garrisons.get(base, Troops()) if base else nation.army


class Recall(Deployment):
    """Bring a garrison home, or part of it."""

    kind = "recall"
    form = "recall [{divisions}] from {place}"
    verbs = ("withdraw",)
    extra_words = "all troops divisions garrison home"
    example = "recall 5 divisions from Ghana"

    divisions: Divisions = None
    place: Annotated[PlaceId, GARRISON]

    def explain(self, draft: ShivaDraft, nation: Nation) -> Quote:
        there = troops_in(nation, self.place).size
        name = draft.view.place(self.place).label
        require_free(self.divisions or 1, there, "division", f"in {name}")
        return Quote(f"Bring {count(self.divisions or there, 'division')} home from {name}.")

    def apply(self, nation: Nation, context: OrderContext) -> str:
        garrison = troops_in(nation, self.place)
        leaving = garrison.detach(self.divisions or garrison.size)
        nation.bring_home(leaving)
        return f"You brought {count(leaving.size, 'division')} home from {context.place(self.place).label}."


def deploy(turn: ShivaTurn) -> None:
    """Pay for and carry out the orders that raise or move forces, in the order in which they were given."""
    turn.carry_out(Deployment, _deploy)


def _deploy(turn: ShivaTurn, given: Given[Deployment]) -> None:
    world = turn.state
    order = given.order
    nation = world.factions[given.faction]
    # Priced afresh: the overseas bill is rounded on a total, and an earlier order may have been called off.
    price = order.price(nation, world)
    turn.require(given.faction, costing(price))
    order.confirm(world, given.faction)
    turn.pay(given.faction, EP, price, order.purpose)
    if news := order.apply(nation, world):
        turn.tell(only(given.faction), order.kind, order.section, news)


def stand_down(turn: ShivaTurn) -> None:
    """Dismiss the hired troops, and bring home the garrisons of ground that another nation now holds."""
    world = turn.state
    for faction in turn.factions:
        nation = world.factions[faction]
        nation.army.hired = 0
        for key, garrison in list(nation.garrisons.items()):
            garrison.hired = 0
            place = world.place(key)
            if garrison.size and place.owner in (faction, None):
                continue
            nation.bring_home(nation.garrisons.pop(key))
            if garrison.size:
                news = (
                    f"Your {count(garrison.size, 'division')} came home from {place.name}, which another nation holds."
                )
                turn.tell(only(faction), "garrison-left", Deployment.section, news)
