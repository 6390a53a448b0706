"""How a computer nation's culture inclines it, and how it sizes up others."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from random import Random

from rules.core.model import FactionId
from rules.nova_terra.battle.appraisal import exchange
from rules.nova_terra.battle.profiles import Profile
from rules.nova_terra.design.figures import ShipType
from rules.nova_terra.forces import profile_in
from rules.nova_terra.guidelines import price_of, spare_t
from rules.nova_terra.house import NovaHouse, share
from rules.nova_terra.state import EncyclopediaEntry
from rules.nova_terra.terms import Company, Stat
from rules.nova_terra.view import NovaView

HAWK = 55
"""The Militarism from which it prepares for conquest."""
PIONEER = 70
"""The Determination from which it explores."""
_WAR_WEARINESS = 0.15
_NEIGHBOURS = 6
_SAFE_MARGIN = 1.2
_RUNAWAY = 1.1
"""A leader's score over the runner-up's, from which the others turn on it."""
_MILITARISM_A_CONQUEST = 30
"""It bears one conquest by a rival, and another for each so much Militarism of its own."""
_FOR_EVER = 1000


def rolls_under(view: NovaView, stat: Stat, random: Random) -> bool:
    """Whether a d100 comes under one of the nation's culture stats."""
    return random.randrange(100) < view.nation.culture[stat]


def is_hawk(view: NovaView) -> bool:
    return view.nation.culture[Stat.MILITARISM] >= HAWK


def turns_left(view: NovaView) -> int:
    """The turns until the game ends, counting this one."""
    last_turn = view.house.last_turn
    return _FOR_EVER if last_turn is None else last_turn - view.turn + 1


def navy_budget(view: NovaView) -> Decimal:
    """What it means to spend in a turn on building and keeping ships. A martial nation spends more."""
    zeal = view.nation.culture[Stat.MILITARISM] + (50 if view.at_war else 0)
    return share(15 + zeal // 4, share(view.house.safe_tax, view.economy))


def neighbours(view: NovaView) -> list[FactionId]:
    """The nearest nations, the nearest first."""
    home = view.nation.home
    return heapq.nsmallest(_NEIGHBOURS, view.foreign, key=lambda key: (math.dist(home, view.foreign[key].home), key))


def runaway_leader(view: NovaView) -> FactionId | None:
    """The rival whose score is far ahead of everyone else's, if there is one."""
    scores = [(entry.score, key) for key, entry in view.foreign.items() if not entry.npc]
    if not scores:
        return None
    (best, leader), (second_best, _) = heapq.nlargest(2, [*scores, (view.nation.entry.score, view.faction)])
    return leader if leader != view.faction and best > second_best * _RUNAWAY else None


def menaces(view: NovaView) -> set[FactionId]:
    """A runaway leader, and any conqueror who is ahead of it."""
    own = view.nation.entry.score
    borne = 1 + view.nation.culture[Stat.MILITARISM] // _MILITARISM_A_CONQUEST
    found = {key for key, entry in view.foreign.items() if len(entry.held) > borne and entry.score >= own}
    leader = runaway_leader(view)
    return found | {leader} if leader else found


def fleet_worth(view: NovaView, entry: EncyclopediaEntry) -> Decimal:
    """What a nation's warships cost."""
    warships = (design for design in entry.afloat(view.house) if design.type is not ShipType.AUXILIARY)
    return sum((price_of(design.type, design.normal_t, view.house) for design in warships), Decimal(0))


def battle_line(entries: Iterable[EncyclopediaEntry], house: NovaHouse) -> dict[Profile, float]:
    """The armed ships of each class that the encyclopedia gives these nations."""
    line: dict[Profile, float] = {}
    for entry in entries:
        for key, ships in Counter(ship.design for ship in entry.ships.values() if ship.finished).items():
            design = entry.designs.get(key) or house.stock_designs.get(key)
            if design and (profile := profile_in(entry, design, house)).is_armed:
                line[profile] = line.get(profile, 0) + ships
    return line


def outguns(view: NovaView, other: FactionId) -> bool:
    """Whether its fleet would clearly beat the other's, together with that of a patron or of puppets."""
    entry = view.foreign[other]
    friends = [key for key, treaties in entry.treaties.items() if "partnership" in treaties and key in view.foreign]
    theirs = [entry, *(view.foreign[key] for key in friends)]
    if not view.house.ship_by_ship:
        their_worth = sum(fleet_worth(view, one) for one in theirs)
        return float(fleet_worth(view, view.nation.entry)) > _SAFE_MARGIN * float(their_worth)
    own = battle_line([view.nation.entry], view.house)
    enemy = battle_line(theirs, view.house)
    dealt, taken = exchange(own, enemy)
    return bool(own) and (not enemy or dealt > taken * _SAFE_MARGIN**2)


def companies_carried(spare_weight_t: int, house: NovaHouse) -> int:
    """The infantry companies that so much spare weight carries on a long voyage."""
    return spare_weight_t // (house.companies[Company.HI].weight_t * house.long_voyage_weight)


def lift_of(entry: EncyclopediaEntry, house: NovaHouse) -> int:
    """The infantry companies that a nation's ships could carry on a long voyage."""
    return companies_carried(sum(spare_t(design, house) for design in entry.afloat(house)), house)


def holds_city_of(view: NovaView, other: FactionId) -> bool:
    return any(city.owner == other for city in view.nation.held.values())


def wants_peace(view: NovaView, enemy: FactionId, random: Random) -> bool:
    """Whether it would end a war: once it has its prize, or has no stomach or means for more."""
    entry = view.foreign[enemy]
    if not entry.cities or random.random() < _WAR_WEARINESS:
        return True
    if is_hawk(view) and outguns(view, enemy):
        return holds_city_of(view, enemy) and not entry.npc
    return not rolls_under(view, Stat.DETERMINATION, random)
