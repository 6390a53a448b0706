"""Worlds work on their build orders, and the rest goes to the treasury."""

from typing import Annotated

from pydantic import Field

from rules.core.arithmetic import divide_up
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.orders.forms import NO_VERB
from rules.core.orders.slots import Name
from rules.core.turns.events import Weight
from rules.core.turns.turn import Given
from rules.core.wording.prose import count
from rules.star_powers.accounts import output
from rules.star_powers.blanks import HOW_MANY, OWN_WORLD, THING_SYNONYMS
from rules.star_powers.house import MOST_ORDERED, TREASURY, tp
from rules.star_powers.plan import Plan
from rules.star_powers.round import Round
from rules.star_powers.state import Build, World, WorldId
from rules.star_powers.terms import Tech, UnitKind
from rules.star_powers.view import StarDraft
from rules.star_powers.wording import noun, ship_names


class WorkOrder(Order):
    """A world's standing order. Without a world, it is for the homeworld or else the most populous."""

    one_per = ("world",)
    replacement_group = "build"

    world: Annotated[WorldId | None, OWN_WORLD] = None

    def site(self, draft: StarDraft) -> WorldId:
        """The world that the order is for, or `Refused` if that has an order already."""
        view = draft.view
        key = self.world or view.capital
        if key is None:
            raise Refused("You hold no world.")
        if key in draft.projected(Plan).builds:
            raise Refused(f"{view.place(key)} takes one build order, and has one this turn. Cancel it first.")
        return key

    def new_build(self) -> Build | None:
        """What the world is to build from now on, if anything."""
        return None

    def add_to(self, plan: Plan, quote: Quote) -> None:
        key = self.world or plan.view.capital
        assert key is not None
        plan.builds[key] = self.new_build()


class BuildUnits(WorkOrder):
    """Put a world's production into ships, armies, trade missions or luxuries. It replaces the world's last order."""

    kind = "build"
    form = "build [{quantity}] {unit} [at {world}]"
    verbs = ("produce", "construct", "raise", "recruit", "buy", "train", NO_VERB)
    extra_words = "new more another x extra additional"
    example = "build 2 transports"

    quantity: Annotated[int, HOW_MANY, Field(ge=1, le=MOST_ORDERED)] = 1
    unit: Annotated[UnitKind, Name("unit", lambda _: {kind: noun(kind) for kind in UnitKind}, THING_SYNONYMS)]

    def check(self, draft: StarDraft) -> Quote:
        view = draft.view
        key = self.site(draft)
        if self.unit.is_ship and not view.power.level(Tech.INTERPLANETARY):
            raise Refused(f"Ships need {Tech.INTERPLANETARY.label} 1.")
        world = view.worlds[key]
        price = self.quantity * view.house.units[self.unit].price
        done = world.build.work if world.build and world.build.kind is self.unit else 0
        each_turn = max(output(world, view.power.tech, view.house), 1)
        turns = max(divide_up(price - done, each_turn), 1)
        when = "this turn" if turns == 1 else f"in about {turns} turns"
        what = count(self.quantity, noun(self.unit))
        meaning = f"{view.place(key)} builds {what} from {tp(price)} of its production, {when}."
        if draft.left[TREASURY] < 0:
            return Quote(meaning, warning="A unit that comes due while you are in debt cancels the order.")
        return Quote(meaning)

    def new_build(self) -> Build:
        return Build(kind=self.unit, quantity=self.quantity)


class StopBuilding(WorkOrder):
    """Cancel a world's build order. The work done so far, and all its production, goes to the treasury."""

    kind = "stop-building"
    form = "stop building [at {world}]"
    verbs = ("cancel build", "stop production", "build nothing", "halt production", "cancel production")
    extra_words = "all"
    example = "stop building"

    def check(self, draft: StarDraft) -> Quote:
        return Quote(f"{draft.view.place(self.site(draft))} sends all its production to the treasury.")


def produce(round_: Round) -> None:
    """Set the new build orders, have every world work, and pay the surplus into each treasury."""
    in_debt = {faction for faction, power in round_.each_power() if power.balance(TREASURY) < 0}
    round_.carry_out(WorkOrder, _set_order)
    for faction, realm in sorted(round_.galaxy.realms().items()):
        surplus = sum(_work(round_, faction, key, world, in_debt=faction in in_debt) for key, world in realm.items())
        round_.turn.earn(faction, TREASURY, surplus, "Production")
    for world in round_.worlds.values():
        world.booming = False


def _set_order(round_: Round, given: Given[WorkOrder]) -> None:
    order = given.order
    key = order.world or round_.opening[given.faction].capital
    assert key is not None
    world = round_.worlds[key]
    where = round_.place(key)
    if world.ruler != given.faction:
        raise Refused(f"You lost {where} this turn.")
    old = world.build
    world.build = order.new_build()
    if world.build is None:
        round_.tell(given.faction, "build-stopped", "Production", f"{where} stopped building.")
    if old and world.build and old.kind is world.build.kind:
        world.build.work = old.work
    elif old:
        round_.turn.earn(given.faction, TREASURY, old.work, f"Cancelled work on {where}")


def _work(round_: Round, faction: FactionId, key: WorldId, world: World, *, in_debt: bool) -> int:
    """Put a world's output into its build order, and return what is left for the treasury."""
    made = output(world, round_.opening[faction].tech, round_.house)
    build = world.build
    where = round_.place(key)
    if build is None:
        return made
    price = round_.house.units[build.kind].price
    build.work += made
    due = min(build.work // price, build.quantity, MOST_ORDERED)
    if due and in_debt:
        world.build = None
        news = f"You are in debt, so {where} cancelled its {noun(build.kind)} and paid in {tp(build.work)}."
        round_.tell(faction, "build-cancelled", "Production", news, Weight.NOTABLE)
        return build.work
    build.work -= due * price
    build.quantity -= due
    if not due:
        round_.tell(
            faction, "building", "Production", f"{where}'s next {noun(build.kind)} has {build.work} of its {tp(price)}."
        )
        return 0
    more = f", with {build.quantity} to come" if build.quantity else ""
    built = _finish(round_, faction, key, build.kind, due)
    round_.tell(faction, "built", "Production", f"{where} built {built}{more}.")
    if build.quantity:
        return 0
    world.build = None
    return build.work


def _finish(round_: Round, faction: FactionId, key: WorldId, kind: UnitKind, amount: int) -> str:
    """Add newly built units to a power, and return their names."""
    if kind is UnitKind.LUXURY:
        round_.worlds[key].luxuries += amount
        return count(amount, noun(kind))
    trained = round_.number + round_.house.training_turns
    xeno = round_.opening[faction].tech.get(Tech.XENO, 0)
    ships = [round_.powers[faction].add_unit(kind, key, regular_from=trained, xeno_tech=xeno) for _ in range(amount)]
    return ship_names(filter(None, ships)) if kind.is_ship else count(amount, noun(kind))
