"""Unloading: troops land, luxuries are delivered, and civilians colonise."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from rules.core.model import FactionId
from rules.core.turns.events import Weight
from rules.core.wording.prose import count
from rules.star_powers.accounts import landing_cost, shared_out
from rules.star_powers.round import Round
from rules.star_powers.state import Ship, ShipId, WorldId
from rules.star_powers.terms import Cargo, UnitKind
from rules.star_powers.wording import amounts_in_words, ship_name

Manifest = list[tuple[ShipId, Ship, Mapping[Cargo, int]]]
"""One power's ships at a world, and what each is to unload."""


def unload_ships(round_: Round) -> None:
    manifests: defaultdict[WorldId, dict[FactionId, Manifest]] = defaultdict(dict)
    for faction, power in round_.each_power():
        for key, ship in sorted(power.ships.items()):
            if ship.voyage:
                continue
            if amounts := _to_unload(ship, arrived=key in round_.arrivals[faction]):
                manifests[ship.at].setdefault(faction, []).append((key, ship, amounts))
    for world, parties in sorted(manifests.items()):
        _unload_at(round_, world, parties)


def _to_unload(ship: Ship, *, arrived: bool) -> dict[Cargo, int]:
    """How much of each cargo a ship is to unload now. Its orders to unload are used up."""
    lots = ship.unloading
    ship.unloading = []
    if arrived and ship.route and ship.route[0].world == ship.at:
        lots += ship.route[0].unload
    if not lots:
        return {}
    amounts = {}
    for cargo, held in ship.cargo.items():
        wanted = sum(lot.amount or held for lot in lots if lot.cargo in (None, cargo))
        if wanted:
            amounts[cargo] = min(held, wanted)
    return amounts


def _unload_at(round_: Round, key: WorldId, parties: Mapping[FactionId, Manifest]) -> None:
    world = round_.worlds[key]
    was_empty = not world.people
    room = round_.house.worlds[world.kind].most_people - world.population
    settlers = {
        faction: sum(amounts.get(Cargo.CIVILIAN, 0) for _, _, amounts in manifest)
        for faction, manifest in parties.items()
    }
    places = shared_out(room, settlers)
    for faction, manifest in parties.items():
        landed: Counter[Cargo] = Counter()
        for ship_key, ship, amounts in manifest:
            left = places[faction] - landed[Cargo.CIVILIAN]
            landed += _unload(round_, faction, ship_key, ship, amounts, left, inhabited=not was_empty)
        if landed:
            round_.landed[key][faction] = landed
            _report(round_, faction, key, landed)
            _penalise_landing(round_, faction, key, landed[Cargo.CIVILIAN])
    if was_empty and world.people:
        _colonise(round_, key, [faction for faction in parties if settlers[faction] == max(settlers.values())])


def _unload(
    round_: Round,
    faction: FactionId,
    key: ShipId,
    ship: Ship,
    amounts: Mapping[Cargo, int],
    room: int,
    *,
    inhabited: bool,
) -> Counter[Cargo]:
    """Unload one ship, with `room` for so many civilians, and return what came off."""
    done = Counter(amounts)
    done[Cargo.CIVILIAN] = min(done[Cargo.CIVILIAN], room)
    ship.civilians -= done[Cargo.CIVILIAN]
    round_.worlds[ship.at].add_people(faction, done[Cargo.CIVILIAN])
    for cargo in (Cargo.ARMY, Cargo.MISSION):
        units = [unit for unit in ship.troops if unit.kind is UnitKind(cargo)][: done[cargo]]
        ship.troops = [unit for unit in ship.troops if not any(unit is one for one in units)]
        round_.powers[faction].station(ship.at, units)
    done[Cargo.LUXURY] = _deliver(ship, done[Cargo.LUXURY]) if inhabited else 0
    where = round_.place(ship.at)
    for cargo, why in (
        (Cargo.CIVILIAN, f"{where} has no room for them"),
        (Cargo.LUXURY, f"they were made on {where}" if inhabited else f"nobody lives on {where}"),
    ):
        if kept := amounts.get(cargo, 0) - done[cargo]:
            news = f"{ship_name(key)} kept {amounts_in_words({cargo: kept})} aboard: {why}."
            round_.tell(faction, "landing-refused", "Fleet", news)
    return done


def _deliver(ship: Ship, most: int) -> int:
    """Deliver at most that many of a ship's luxury lots, none of them made on this world, and return how many."""
    delivered = 0
    for origin in sorted(ship.luxuries.keys() - {ship.at}):
        lots = min(most - delivered, ship.luxuries[origin])
        delivered += lots
        ship.luxuries[origin] -= lots
        if not ship.luxuries[origin]:
            del ship.luxuries[origin]
    return delivered


def _report(round_: Round, faction: FactionId, key: WorldId, landed: Mapping[Cargo, int]) -> None:
    news = f"unloaded {amounts_in_words(landed)} on {round_.place(key)}."
    ruler = round_.worlds[key].ruler
    round_.tell(faction, "landing", "Fleet", f"You {news}")
    if not ruler or ruler == faction:
        return
    if Cargo.ARMY in landed and faction not in round_.powers[ruler].allies:
        news = f"{round_.name(faction)} invaded {round_.place(key)} with {amounts_in_words(landed)}."
        round_.tell(ruler, "invasion", "War", news, Weight.MAJOR)
    else:
        round_.tell(ruler, "foreign-landing", "Worlds", f"{round_.name(faction)} {news}")


def _penalise_landing(round_: Round, faction: FactionId, key: WorldId, settlers: int) -> None:
    world = round_.worlds[key]
    each = landing_cost(world.kind, round_.house, poisoned=world.poisoned_turns > 0)
    round_.add_reputation(faction, -each * settlers, f"Landings: {count(settlers, 'civilian')} on {round_.place(key)}")


def _colonise(round_: Round, key: WorldId, largest: Sequence[FactionId]) -> None:
    founder = round_.dice.break_tie(f"colonise/{key}", sorted(largest))
    kind = round_.worlds[key].kind
    where = round_.place(key)
    round_.add_vp(founder, round_.house.worlds[kind].colonising_vp, f"Colonising: {where}")
    round_.tell(founder, "colony", "Worlds", f"You founded a colony on {where}, a {kind} world.", Weight.MAJOR)
