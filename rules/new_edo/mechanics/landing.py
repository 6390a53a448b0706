"""The landing: a team's extras and the layout of its base."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from rules.core.errors import Refused
from rules.core.orders import Quote
from rules.core.orders.slots import Name, Several, choice
from rules.core.turns.events import Weight, everyone, only
from rules.core.wording.prose import count, listed
from rules.new_edo.assets import AssetId, Placement
from rules.new_edo.blanks import Zone, own_structure
from rules.new_edo.geography import ZoneId, ZoneSide
from rules.new_edo.plan import ColonyOrder, Plan
from rules.new_edo.state import Colony, EdoTurn, Setting, colonies, where
from rules.new_edo.supply import networks
from rules.new_edo.terms import EDGE_WORKS, SYNONYMS, Building, Kind, UnitKind
from rules.new_edo.view import EdoDraft
from rules.new_edo.wording import tally

_SIDES = (ZoneSide.NORTH, ZoneSide.SOUTH, ZoneSide.EAST, ZoneSide.WEST)


def unpack(colony: Colony, assets: Iterable[Kind], setting: Setting, toward: ZoneSide | None = None) -> None:
    """Set down assets at the base. A link or a fence takes the side that is asked for, or else the first free one."""
    around = setting.continent.neighbours(colony.base)
    for kind in assets:
        if isinstance(kind, UnitKind):
            colony.add_unit(kind, colony.base, setting.turn)
            continue
        place = Placement(zone=colony.base)
        if kind in EDGE_WORKS:
            taken = {one.side or one.to for one in colony.having(kind).values()}
            free = (side for side in (toward, *_SIDES) if side and taken.isdisjoint((side, around[side])))
            side = next(free, ZoneSide.NORTH)
            if kind is Building.LINK:
                place.to = around[side]
            else:
                place.side = side
        colony.add_structure(kind, place, setting.turn)


def _on_offer(draft: EdoDraft) -> dict[Kind, str]:
    return {kind: str(kind) for kind in draft.view.house.extras_on_offer}


class Extras(ColonyOrder):
    """Choose the extras that land with you: `/status` lists them. Name a side for an extra link or fence."""

    kind = "extras"
    form = "extras {items} [toward {side}]"
    verbs = ("land", "bring", "choose")
    extra_words = "running facing towards"
    example = "extras Survey Team, Power Plant"
    one_per = ()
    before_start = True

    items: Annotated[tuple[Kind, ...], Several("extra", Name("extra", _on_offer, SYNONYMS))]
    side: Annotated[ZoneSide | None, choice("side", ZoneSide)] = None

    def _chosen(self, setting: Setting) -> tuple[Kind, ...]:
        """The extras that it takes.

        A tap-only form cannot pick one thing twice, so one that is named alone fills the allowance if it may.
        """
        most = setting.house.extras
        alone = len(self.items) == 1 and setting.house.extras_on_offer[self.items[0]] >= most > 0
        return self.items * most if alone else self.items

    def check(self, draft: EdoDraft) -> Quote:
        house = draft.view.house
        chosen = self._chosen(draft.view)
        if len(chosen) != house.extras:
            raise Refused(f"Choose {count(house.extras, 'extra')}, not {len(chosen)}.")
        for kind, many in Counter(chosen).items():
            if many > house.extras_on_offer[kind]:
                raise Refused(f"You may take only {house.extras_on_offer[kind]} × {kind}.")
        if (
            self.side is ZoneSide.NORTH
            and Building.LINK in chosen
            and draft.projected(Plan).colony.having(Building.LINK)
        ):
            raise Refused("Your first link already runs north. Choose east, south or west.")
        blind = "" if UnitKind.SURVEY_TEAM in chosen else "Without a Survey Team you find no ore until you train one."
        return Quote(f"Land with {tally(chosen)}.", warning=blind)

    def apply(self, colony: Colony, setting: Setting) -> None:
        unpack(colony, self._chosen(setting), setting, self.side)


def _linked_zones(draft: EdoDraft) -> list[ZoneId]:
    colony = draft.projected(Plan).colony
    return sorted(networks(colony, draft.view.house).around(colony.base))


class LayOutStructure(ColonyOrder):
    """Land a structure in another zone that your links reach. Once the game starts, moving it takes turns."""

    kind = "layout"
    form = "layout {structure} in {zone}"
    verbs = ("lay out", "put", "place")
    example = "layout Biomass Plant 1 in C2"
    one_per = ("structure",)
    before_start = True

    structure: Annotated[AssetId, own_structure("structure", lambda one: one.kind not in EDGE_WORKS)]
    zone: Annotated[ZoneId, Zone("zone", _linked_zones)]

    def check(self, draft: EdoDraft) -> Quote:
        view = draft.view
        structure = draft.projected(Plan).colony.structures[self.structure]
        if structure.kind in EDGE_WORKS:
            raise Refused("An extra link or fence takes its side from the `extras` order.")
        if self.zone not in (linked := _linked_zones(draft)):
            raise Refused(f"The base can spread only along its links: {listed(map(view.where, linked), 'or')}.")
        return Quote(f"{structure.name} lands in {view.where(self.zone)}.")

    def apply(self, colony: Colony, setting: Setting) -> None:
        colony.structures[self.structure].zone = self.zone


def land(turn: EdoTurn) -> None:
    world = turn.state
    chose = {given.faction for given in turn.orders(Extras)}
    for faction, colony in colonies(turn):
        if faction not in chose:
            unpack(colony, world.house.default_extras, world)
        news = (
            f"{count(colony.colonists, 'colonist')} landed in {where(world, colony, colony.base)} with "
            f"{tally(unit.kind for unit in colony.units.values())}. There is ore in the zones next to the base: "
            "`survey` to find it, `link` to reach it, and `build Mining Unit` on it."
        )
        turn.tell(only(faction), "landed", "The landing", news, weight=Weight.NOTABLE)
    names = listed(world.name_of(region) for region in world.continent.ring if region in world.factions)
    news = f"{names} have landed. The highest share price after turn {world.house.last_turn} wins."
    turn.tell(everyone(), "landing", "The landing", news, weight=Weight.MAJOR)
