"""The three kinds of refit: what each may change, and what it costs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, ClassVar

from rules.core.arithmetic import added_up, rounded
from rules.core.errors import Refused
from rules.core.orders import Order, Quote
from rules.core.orders.slots import Counted, Name, Several, flag
from rules.core.turns.events import only
from rules.core.turns.turn import Given
from rules.core.wording.prose import listed, percent
from rules.nova_terra.assets import Job, Ship, UnitId
from rules.nova_terra.blanks import OwnShip
from rules.nova_terra.design.figures import Design, DesignId, ShipPart, Tech
from rules.nova_terra.dockyard import share_of_tonnage
from rules.nova_terra.guidelines import flaws
from rules.nova_terra.house import DOLLARS, NovaHouse, dollars, share
from rules.nova_terra.mechanics.designing import DESIGN, finished_design
from rules.nova_terra.mechanics.maintenance import short_stay
from rules.nova_terra.mechanics.shipbuilding import require_buildable
from rules.nova_terra.mechanics.yardwork import (
    LEDGER,
    SECTION,
    OptionalYard,
    YardBooking,
    YardOrder,
    choose_yard,
    idle_ship,
)
from rules.nova_terra.navy import Navy
from rules.nova_terra.plan import Plan
from rules.nova_terra.state import NovaTurn
from rules.nova_terra.terms import Task
from rules.nova_terra.view import NovaDraft

_BULGES = 5
"""The percent that they may add to her displacement."""
_LESSER_WEAPONS = 20
"""The percent of her armament that a new weapon stands for, unless it is her main battery."""
_WEAPONRY = frozenset({Tech.AA_GUNS, Tech.MISSILES, Tech.ASW_MORTARS})
_TOPWEIGHT = Decimal("0.1")
"""The most that deck fittings can do for a rating."""
_RATINGS = ("stability", "seakeeping", "cross_sectional_strength", "composite_strength")
_HULL = ("normal_t", "length_m", "beam_m", "draught_m", "block_coefficient", "gun_armour_only", "armour_t")
_INNARDS = ("speed_kn", "shafts", "engine_year", "barbettes", "machinery_t", "stores_t")
_OTHER_WORDS = {
    ShipPart.ARMOUR: ("armor",),
    ShipPart.STORES: ("fuel",),
    ShipPart.ARMAMENT: ("guns",),
    ShipPart.MACHINERY: ("engines",),
}
_PART = Name(
    "part",
    lambda _: {part: f"t {part}" for part in ShipPart},
    {
        part: tuple(
            f"{unit} {word}".strip()
            for word in (part, *_OTHER_WORDS.get(part, ()))
            for unit in ("", "t", "t of", "tons", "tons of", "tonnes", "tonnes of")
        )
        for part in ShipPart
    },
)


@dataclass(frozen=True, slots=True)
class RefitChange:
    """A ship, the design that she is to become, and the tonnes that go into her."""

    ship: Ship
    old: Design
    new: Design
    installed: Mapping[ShipPart, int]

    def lines(self, house: NovaHouse) -> dict[str, Decimal]:
        """The price of each part that goes into her."""
        return {part: rounded(house.part_prices[part] * tons, 2) for part, tons in self.installed.items() if tons}

    def worth_removed(self, house: NovaHouse) -> Decimal:
        """The worth of the parts that come out of her.

        Whatever goes in without adding to her weight has pushed as much out.
        """
        parts = (part for part in ShipPart if part is not ShipPart.STORES)
        removed = {part: self.installed[part] - self.new.weight(part) + self.old.weight(part) for part in parts}
        return sum(
            (house.part_prices[part] * min(tons, self.old.weight(part)) for part, tons in removed.items()), Decimal(0)
        )

    @property
    def adds_bulkheads(self) -> bool:
        return self.adds(Tech.TORPEDO_BULKHEADS)

    def adds(self, tech: Tech) -> bool:
        return tech in set(self.new.technology or ()) - set(self.old.technology or ())

    @property
    def displacement_of_new_hull(self) -> Decimal:
        old = self.old
        new = self.new
        return old.normal_t * new.length_m / old.length_m * new.draught_m / old.draught_m

    def grew(self, field: str) -> bool:
        return (getattr(self.new, field) or 0) > (getattr(self.old, field) or 0)


def _new_weapons_t(old: Design, new: Design) -> int:
    """The least that must go into her, when her weapons change and their weight does not show it."""
    weight = new.weight(ShipPart.ARMAMENT)
    if (new.guns_mm or ())[:1] != (old.guns_mm or ())[:1]:
        return weight
    before, after = (
        {*(one.guns_mm or ()), *(one.torpedoes_mm or ()), *_WEAPONRY.intersection(one.technology or ())}
        for one in (old, new)
    )
    return int(share(_LESSER_WEAPONS, Decimal(weight))) if after - before else 0


class Refitting(Order):
    """An order that changes a ship's design or parts."""

    noun: ClassVar[str]
    extra_words = "yard new design class"

    ship: OwnShip
    design: Annotated[DesignId | None, DESIGN] = None
    parts: Annotated[tuple[tuple[int, ShipPart], ...], Several("list of parts", Counted("weight", _PART))] = ()

    def forbidden_changes(self, change: RefitChange, house: NovaHouse) -> Iterator[str]:
        """What this kind of refit cannot do."""
        if change.new.type is not change.old.type:
            yield "change her type"
        if change.new.beam_m != change.old.beam_m:
            yield "change her beam"
        if change.new.normal_t > share(100 + _BULGES, change.displacement_of_new_hull):
            yield "make her displace more than her new length and draught allow"

    def change(self, navy: Navy) -> RefitChange:
        ship = idle_ship(navy, self.ship)
        old = navy.nation.design_of(ship, navy.house)
        new = finished_design(navy.nation, self.design, navy.house) if self.design else old
        declared = added_up(self.parts)
        if over := next((part for part in ShipPart if declared[part] > new.weight(part)), None):
            raise Refused(f"{new.name} has only {new.weight(over):,} t of {over}.")
        installed = {part: max(declared[part], new.weight(part) - old.weight(part)) for part in ShipPart}
        installed[ShipPart.ARMAMENT] = max(installed[ShipPart.ARMAMENT], _new_weapons_t(old, new))
        change = RefitChange(ship, old, new, installed)
        if problem := next(self.forbidden_changes(change, navy.house), None):
            raise Refused(f"A {self.noun} cannot {problem}.")
        return change


class YardRefit(Refitting, YardOrder):
    """A refit that takes a job in a yard."""

    task: ClassVar[Task]

    yard: OptionalYard = None
    retrim: Annotated[bool, flag("with new trim", "trim", "retrim", "changing trim")] = False

    def bill(self, change: RefitChange, house: NovaHouse) -> dict[str, Decimal]:
        raise NotImplementedError

    def turns(self, change: RefitChange, house: NovaHouse) -> int:
        raise NotImplementedError

    def retrimming(self, change: RefitChange, house: NovaHouse) -> dict[str, Decimal]:
        return {"hull": rounded(house.retrim_price * change.new.normal_t, 2)}

    def add_to(self, plan: Plan, quote: Quote) -> None:
        super().add_to(plan, quote)
        if self.design:
            plan.designs_ordered.add(self.design)

    def units(self, navy: Navy) -> list[UnitId]:
        return [self.ship]

    def bookings(self, navy: Navy) -> list[YardBooking]:
        change = self.change(navy)
        house = navy.house
        price = sum(self.bill(change, house).values(), Decimal(0))
        job = Job(
            task=self.task,
            price=price,
            turns=self.turns(change, house),
            tons=share_of_tonnage(price, change.ship, change.old),
            design=self.design,
            parts_kept=change.worth_removed(house),
        )
        yard = choose_yard(navy, change.old, self.yard or choose_yard(navy, change.new, None))
        return [YardBooking(self.ship, change.ship, choose_yard(navy, change.new, yard), job)]

    def outlook(self, draft: NovaDraft, navy: Navy, bookings: Sequence[YardBooking]) -> tuple[str, str]:
        change = self.change(navy)
        if self.design:
            require_buildable(draft, change.new, change.old)
        lines = " + ".join(f"{dollars(price)} {item}" for item, price in self.bill(change, navy.house).items())
        return f"The bill is {lines}.", "It does not mend her damage." if change.ship.condition < 100 else ""


class Refurbish(YardRefit):
    """Renew a ship's equipment within her hull, which counts as an overhaul. Name a new design, the parts, or both."""

    kind = "refurbish"
    form = "refurbish {ship} [as {design}] [installing {parts}] [{retrim}] [at {yard}]"
    verbs = ("refurbishment", "modernise", "modernize")
    example = "refurbish Valiant installing 100 t armament"
    noun = task = Task.REFURBISHMENT

    def forbidden_changes(self, change: RefitChange, house: NovaHouse) -> Iterator[str]:
        yield from super().forbidden_changes(change, house)
        old = change.old
        new = change.new
        if new.length_m != old.length_m:
            yield "change her length"
        if abs(new.draught_m - old.draught_m) > share(house.waterline_change, old.draught_m):
            yield f"move her waterline by more than {percent(house.waterline_change)}"
        if change.grew("machinery_t") or change.grew("stores_t"):
            yield "add to the weight of her machinery or stores"
        if change.grew("barbettes") or (new.barbettes and (new.guns_mm or ())[:1] > (old.guns_mm or ())[:1]):
            yield "give her more or larger turrets"
        if change.adds_bulkheads:
            yield "add torpedo bulkheads"
        if change.adds(Tech.WELL_DECKS):
            yield "add a well deck"

    def bill(self, change: RefitChange, house: NovaHouse) -> dict[str, Decimal]:
        reshaped = (
            self.retrim or change.new.normal_t != change.old.normal_t or change.new.draught_m != change.old.draught_m
        )
        hull = self.retrimming(change, house) if reshaped else {}
        return {"base": rounded(share(house.refurbishment_share, change.ship.cost), 2), **change.lines(house), **hull}

    def turns(self, change: RefitChange, house: NovaHouse) -> int:
        return short_stay(change.ship, house)

    def opening(self, navy: Navy, bookings: Sequence[YardBooking]) -> str:
        return f"Refurbish {bookings[0].ship.name}"


class Reconstruct(YardRefit):
    """Rebuild a ship's structure: longer hull, heavier machinery, more fuel, bulkheads. It counts as an overhaul."""

    kind = "reconstruct"
    form = "reconstruct {ship} [as {design}] [installing {parts}] [{retrim}] [at {yard}]"
    verbs = ("reconstruction", "rebuild")
    example = "reconstruct Valiant installing 300 t machinery"
    noun = task = Task.RECONSTRUCTION

    def forbidden_changes(self, change: RefitChange, house: NovaHouse) -> Iterator[str]:
        yield from super().forbidden_changes(change, house)
        old = change.old
        new = change.new
        if not old.length_m <= new.length_m <= share(100 + house.lengthening, old.length_m):
            yield f"shorten her, or lengthen her by more than {percent(house.lengthening)}"
        if abs(new.draught_m - old.draught_m) > share(house.waterline_change, old.draught_m):
            yield f"move her waterline by more than {percent(house.waterline_change)}"

    def bill(self, change: RefitChange, house: NovaHouse) -> dict[str, Decimal]:
        growth = rounded(house.new_hull_price * abs(change.new.normal_t - change.old.normal_t), 2)
        hull = {}
        if growth:
            hull = {"hull": growth}
        elif self.retrim:
            hull = self.retrimming(change, house)
        return {"base": rounded(share(house.reconstruction_share, change.ship.cost), 2), **change.lines(house), **hull}

    def turns(self, change: RefitChange, house: NovaHouse) -> int:
        fitting = Decimal(sum(change.installed.values())) / house.reconstruction_t_a_month
        return house.turns_in(share(house.yard_time_share, Decimal(change.ship.build_months)) + fitting)

    def opening(self, navy: Navy, bookings: Sequence[YardBooking]) -> str:
        return f"Reconstruct {bookings[0].ship.name}"


class Refit(Refitting):
    """Swap a ship's deck weapons or fittings in harbour, at once. Spares that you have kept pay for it first."""

    kind = "refit"
    form = "refit {ship} [as {design}] [installing {parts}]"
    verbs = ("basic refit",)
    example = "refit Valiant installing 20 t armament"
    one_per = ("ship",)
    noun = "basic refit"

    def forbidden_changes(self, change: RefitChange, house: NovaHouse) -> Iterator[str]:
        yield from super().forbidden_changes(change, house)
        old = change.old
        new = change.new
        inner = any(change.installed[part] for part in (ShipPart.MACHINERY, ShipPart.ARMOUR, ShipPart.STORES))
        structure = change.adds_bulkheads or change.adds(Tech.WELL_DECKS)
        turrets = old.barbettes and (new.guns_mm or ())[:1] != (old.guns_mm or ())[:1]
        fixed = (*_HULL, *_INNARDS)
        if inner or structure or turrets or any(getattr(old, field) != getattr(new, field) for field in fixed):
            yield "change anything but deck armament and fittings"
        if cured := [flaw for flaw in flaws(old, house) if flaw not in flaws(new, house)]:
            yield f"cure {listed(cured)}"
        if any((getattr(new, field) or 0) > (getattr(old, field) or 0) + _TOPWEIGHT for field in _RATINGS):
            yield f"raise her stability, seakeeping or strength by more than {_TOPWEIGHT}"

    def price(self, navy: Navy) -> Decimal:
        return sum(self.change(navy).lines(navy.house).values(), Decimal(0))

    def add_to(self, plan: Plan, quote: Quote) -> None:
        plan.refit_bills += self.price(plan.navy)
        if self.design:
            plan.designs_ordered.add(self.design)

    def check(self, draft: NovaDraft) -> Quote:
        view = draft.view
        navy = draft.projected(Plan).navy
        change = self.change(navy)
        if not self.parts and change.new == change.old:
            raise Refused("Say what changes: `as <design>`, or `installing 20 t armament`.")
        require_buildable(draft, change.new, change.old)
        allied = (view.foreign[other].harbours for other, relation in view.relations.items() if relation.allied)
        if change.ship.place not in set(view.nation.harbours).union(*allied):
            raise Refused(f"{change.ship.name} must lie in a harbour of yours or of an ally.")
        spares = max(view.nation.spare_parts - draft.projected(Plan).refit_bills, Decimal(0))
        price = self.price(navy)
        offset = f", of which spares pay {dollars(min(spares, price))}" if spares and price else ""
        return Quote(
            f"Refit {change.ship.name} for {dollars(price)}{offset}.", {DOLLARS: max(price - spares, Decimal(0))}
        )


def refit_in_harbour(turn: NovaTurn) -> None:
    turn.carry_out(Refit, _refit)


def _refit(turn: NovaTurn, given: Given[Refit]) -> None:
    navy = Navy.of(turn.state, given.faction)
    change = given.order.change(navy)
    price = given.order.price(navy)
    spares_before = navy.nation.spare_parts
    from_spares = min(price, spares_before)
    turn.require(given.faction, {DOLLARS: price - from_spares})
    turn.pay(given.faction, DOLLARS, price - from_spares, f"{LEDGER}: refit of {change.ship.name}")
    navy.nation.spare_parts += change.worth_removed(navy.house) - from_spares
    change.ship.design = given.order.design or change.ship.design
    text = f"You refitted {change.ship.name}."
    if navy.nation.spare_parts != spares_before:
        text += f" You now have {dollars(navy.nation.spare_parts)} of spares."
    turn.tell(only(given.faction), "refitted", SECTION, text)
