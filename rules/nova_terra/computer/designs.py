"""The computer's naval architects: better marks of the stock designs, and the refits that bring ships up to them."""

from rules.core.wording.words import slug
from rules.nova_terra.assets import UnitId
from rules.nova_terra.computer.judgment import turns_left
from rules.nova_terra.design.figures import Design, DesignId, ShipType, Tech
from rules.nova_terra.mechanics.designing import FileDesign
from rules.nova_terra.mechanics.refits import Reconstruct, Refit, Refurbish
from rules.nova_terra.plan import Plan
from rules.nova_terra.state import Nation
from rules.nova_terra.view import NovaDraft, NovaView

_MARK = " Mk "
_IMPROVED = ("patrol-cruiser", "sloop", "destroyer", "light-cruiser", "heavy-cruiser", "battleship", "transport")
_TROOP_SPACE = 65
"""The percent of a transport's displacement."""
_LONGEST_REBUILD = 6
"""In turns."""


def _fittings(design: Design, view: NovaView) -> list[Tech]:
    if design.type is ShipType.AUXILIARY:
        useful = [Tech.WELL_DECKS]
    elif design.normal_t <= view.house.battle.largest_escort_t:
        useful = [Tech.ASW_MORTARS, Tech.MISSILES]
    else:
        useful = [Tech.TORPEDO_BULKHEADS, Tech.AA_GUNS, Tech.MISSILES]
    known = view.nation.technology
    return [tech for tech in useful if tech in known]


def _next_mark(view: NovaView, key: DesignId) -> FileDesign:
    """The order for a stock design's next mark: all the arms or troop space that fit, and what research has added."""
    stock = view.house.stock_designs[key]
    if stock.type is ShipType.AUXILIARY:
        weight = f"misc {stock.normal_t * _TROOP_SPACE // 100} t"
    else:
        weight = f"armament {stock.normal_t * view.house.battle.most_armament // 100 - int(stock.ordnance_t or 0)} t"
    fittings = _fittings(stock, view)
    return FileDesign(name=f"{stock.name}{_MARK}{2 + len(fittings)}", base=key, figures=", ".join([weight, *fittings]))


def stock_of(design: Design) -> DesignId:
    """The id of the stock design that a design is a mark of, if it is one."""
    return slug(design.name.partition(_MARK)[0])


def latest_mark(nation: Nation, stock: DesignId) -> DesignId:
    return max((key for key in nation.designs if key.startswith(f"{stock}-mk-")), default=stock)


def improve_designs(draft: NovaDraft) -> None:
    """File one new design a turn, and bring two ships up to their latest mark."""
    view = draft.view
    house = view.house
    if not house.ship_by_ship:
        return
    for stock in (key for key in _IMPROVED if key in house.stock_designs):
        order = _next_mark(view, stock)
        if slug(order.name) not in view.nation.designs and draft.try_add(order):
            break
    outdated = [(key, mark) for key in sorted(view.nation.ships) if (mark := _mark_due(draft, key))]
    rebuilding = view.at_war or turns_left(view) < _LONGEST_REBUILD
    for key, mark in outdated[:2]:
        in_harbour = draft.try_add(Refit(ship=key, design=mark))
        if not in_harbour and not rebuilding and view.nation.ships[key].place in view.nation.harbours:
            rebuilding = draft.try_add(Reconstruct(ship=key, design=mark))


def _mark_due(draft: NovaDraft, key: UnitId) -> DesignId | None:
    """The newer mark that an idle ship in harbour could be brought up to."""
    nation = draft.projected(Plan).nation
    ship = nation.ships[key]
    if ship.job or ship.place not in nation.harbours:
        return None
    mark = latest_mark(nation, stock_of(nation.design_of(ship, draft.view.house)))
    return mark if mark != ship.design and mark in nation.designs else None


def refurbish(draft: NovaDraft, key: UnitId) -> bool:
    """Refurbish a ship that is behind the latest mark, in place of an overhaul. Returns whether that was ordered."""
    mark = _mark_due(draft, key)
    if mark is None or any(order.ship == key for order in draft.earlier(Refit)):
        return False
    return draft.try_add(Refurbish(ship=key, design=mark))
