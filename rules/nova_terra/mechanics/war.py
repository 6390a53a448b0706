"""A turn's war, in order: voyages, limpet mines, naval battles, landings and uprisings."""

import math
from collections import Counter
from collections.abc import Collection
from decimal import Decimal

from rules.core.model import FactionId
from rules.core.turns.events import Weight, everyone, only
from rules.core.wording.prose import count
from rules.nova_terra.assets import Force, UnitId
from rules.nova_terra.design.figures import Tech
from rules.nova_terra.forces import is_auxiliary, militia_of, refuge
from rules.nova_terra.geography import Geography
from rules.nova_terra.house import NovaHouse
from rules.nova_terra.mechanics.frontier import away_this_turn
from rules.nova_terra.mechanics.land_battles import (
    Assault,
    LandSide,
    fight,
    losses_in_words,
    militia,
    remove_empty_forces,
    retreat,
)
from rules.nova_terra.mechanics.limpets import detonate
from rules.nova_terra.mechanics.occupation import defenders_of, drive_out, hand_over, occupy, roll_revolts
from rules.nova_terra.mechanics.sea_battles import SECTION, fight_at_sea
from rules.nova_terra.mechanics.voyages import Convoy, set_sail
from rules.nova_terra.navy import names_of
from rules.nova_terra.state import Nation, NovaTurn
from rules.nova_terra.terms import Stat

_Away = Collection[tuple[FactionId, UnitId]]


def wage_war(turn: NovaTurn) -> None:
    away = away_this_turn(turn)
    convoys = set_sail(turn)
    detonate(turn, after_battle=False)
    fight_at_sea(turn, away, {convoy.place for convoy in convoys if convoy.invading})
    arrived = [convoy for convoy in convoys if _gets_through(turn, convoy)]
    at_sea = {(convoy.faction, key) for convoy in arrived if convoy.invading for key in convoy.forces}
    for convoy in sorted(arrived, key=lambda convoy: convoy.invading):
        if convoy.invading:
            _land(turn, convoy, {*away, *at_sea})
            at_sea -= {(convoy.faction, key) for key in convoy.forces}
        else:
            _disembark(turn, convoy)
    remove_empty_forces(turn.state)
    detonate(turn, after_battle=True)
    roll_revolts(turn, away)
    _send_home_the_stranded(turn)


def _aboard(turn: NovaTurn, convoy: Convoy) -> list[Force]:
    return [turn.state.factions[convoy.faction].forces[key] for key in convoy.forces]


def _gets_through(turn: NovaTurn, convoy: Convoy) -> bool:
    """Whether a convoy arrives. Troops go down with their ships, and the rest turn back if those were beaten."""
    ships = turn.state.factions[convoy.faction].ships
    forces = _aboard(turn, convoy)
    sunk_t = sum(tons for key, tons in convoy.berths.items() if key not in ships)
    whole_t = sum(convoy.berths.values())
    drowned = 0
    if sunk_t:
        for force in forces:
            lost = Counter({kind: math.ceil(size * sunk_t / whole_t) for kind, size in force.companies.items()})
            force.companies = dict(Counter(force.companies) - lost)
            drowned += lost.total()
    if drowned:
        text = f"{count(drowned, 'company')} of {names_of(forces)} went down with their ships."
        turn.tell(only(convoy.faction), "troops-drowned", SECTION, text, weight=Weight.NOTABLE)
    if not any(force.size for force in forces):
        return False
    if any(ships[key].place != convoy.place for key in convoy.berths if key in ships):
        text = f"With the sea lost, {names_of(forces)} never reached {Geography.of(turn.state).name(convoy.place)}."
        turn.tell(only(convoy.faction), "turned-back", SECTION, text, weight=Weight.NOTABLE)
        return False
    return True


def _disembark(turn: NovaTurn, convoy: Convoy) -> None:
    forces = _aboard(turn, convoy)
    for force in forces:
        force.place = convoy.place
    text = f"{names_of(forces)} went ashore at {Geography.of(turn.state).name(convoy.place)}."
    turn.tell(only(convoy.faction), "ferried", "Your forces", text)


def _land(turn: NovaTurn, convoy: Convoy, away: _Away) -> None:
    world = turn.state
    invader = convoy.faction
    place = convoy.place
    geography = Geography.of(world)
    holder = geography.holder(place)
    name = geography.name(place)
    assert holder is not None
    if not world.between(invader, holder).war:
        text = f"The landing at {name} was called off: you were not at war with {world.name_of(holder)} by then."
        turn.tell(only(invader), "landing-cancelled", SECTION, text, weight=Weight.NOTABLE)
        return
    guards = {
        faction: keys
        for faction in turn.factions
        if (keys := defenders_of(world, faction, place, away)) and world.between(invader, faction).war
    }
    assault = _assault(turn, convoy, holder, guards)
    if (taken := fight(turn, assault)) is None:
        turn.tell(
            only(invader),
            "landing-cancelled",
            SECTION,
            f"The landing at {name} never took place.",
            weight=Weight.NOTABLE,
        )
    elif taken:
        _capture(turn, convoy, holder, losses_in_words(assault))
        for faction in dict.fromkeys((holder, *guards)):
            drive_out(turn, faction, place, guards.get(faction, ()))
    else:
        news = f"{name} threw back {turn.who(invader).whose} landing. {losses_in_words(assault)}"
        turn.tell(everyone(invader, holder), "landing-repulsed", SECTION, news, weight=Weight.MAJOR)
        retreat(turn, invader, convoy.forces, place)


def _assault(turn: NovaTurn, convoy: Convoy, holder: FactionId, guards: dict[FactionId, list[UnitId]]) -> Assault:
    world = turn.state
    place = convoy.place
    nation = world.factions[convoy.faction]
    defenders = [world.factions[faction].forces[key] for faction, keys in guards.items() for key in keys]
    if city := world.factions[holder].cities.get(place):
        chauvinism = world.factions[holder].culture[Stat.CHAUVINISM]
        defenders.append(militia(militia_of(city.output, chauvinism, world.house), place))
    offshore = (ship for ship in nation.ships.values() if ship.place == place and ship.can_sail)
    return Assault(
        place,
        f"landing/{place}/{convoy.faction}",
        LandSide(f"{turn.who(convoy.faction).whose} marines", [convoy.faction], _aboard(turn, convoy)),
        LandSide(f"{turn.who(holder).whose} defenders", [holder, *guards], defenders),
        from_the_sea=True,
        well_decks=_share_in_well_decks(nation, convoy, world.house),
        naval_gunfire=any(not is_auxiliary(nation, ship, world.house) for ship in offshore),
    )


def _share_in_well_decks(nation: Nation, convoy: Convoy, house: NovaHouse) -> Decimal:
    afloat = {key: tons for key, tons in convoy.berths.items() if key in nation.ships}
    fitted = (key for key in afloat if Tech.WELL_DECKS in (nation.design_of(nation.ships[key], house).technology or ()))
    return Decimal(sum(afloat[key] for key in fitted)) / max(sum(afloat.values()), 1)


def _capture(turn: NovaTurn, convoy: Convoy, holder: FactionId, losses: str) -> None:
    world = turn.state
    invader = convoy.faction
    place = convoy.place
    name = Geography.of(world).name(place)
    held = world.factions[holder].held.get(place)
    for force in _aboard(turn, convoy):
        force.place = place
    owner = held.owner if held else holder
    if held and (owner == invader or world.between(invader, owner).allied):
        hand_over(world, place, holder, owner)
        kind = "city-freed"
        news = f"{turn.who(invader)} freed {name} from {turn.who(holder)}."
    else:
        occupy(world, place, holder, invader)
        kind = "city-taken"
        news = f"{turn.who(invader)} stormed {name} and took it from {turn.who(holder)}."
    turn.tell(everyone(invader, holder, owner), kind, SECTION, f"{news} {losses}", weight=Weight.MAJOR)


def _send_home_the_stranded(turn: NovaTurn) -> None:
    """Move marines out of each city whose holder is not, or is no longer, their ally."""
    world = turn.state
    geography = Geography.of(world)
    for faction in turn.factions:
        nation = world.factions[faction]
        for key, force in sorted(nation.forces.items()):
            if force.place in nation.cities or force.place in nation.held:
                continue
            host = geography.holder(force.place)
            if host is None or world.between(faction, host).allied:
                continue
            text = f"{force.name} could not stay in {geography.name(force.place)}"
            if home := refuge(nation, force.place):
                force.place = home
                turn.tell(only(faction), "sent-home", SECTION, f"{text}, and went to {geography.name(home)}.")
            else:
                del nation.forces[key]
                turn.tell(
                    only(faction),
                    "interned",
                    SECTION,
                    f"{text}, and with nowhere to go, disbanded.",
                    weight=Weight.NOTABLE,
                )
