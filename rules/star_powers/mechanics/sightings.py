"""Meeting other powers, and what each power remembers of the worlds that it has seen."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

from rules.core.model import FactionId
from rules.core.turns.events import Weight
from rules.core.wording.prose import count
from rules.star_powers.charts import STRANGERS, Sighting
from rules.star_powers.round import Round
from rules.star_powers.state import Contact, Galaxy, ShipId, WorldId
from rules.star_powers.terms import UnitKind
from rules.star_powers.wording import describe, ship_names


def make_contact(round_: Round) -> None:
    """Note who is at each world now that the ships have moved, introduce strangers, and report the arrivals."""
    round_.met_at = round_.galaxy.presence()
    for world, present in round_.met_at.items():
        introduce(round_, world, present)
    for faction, keys in round_.arrivals.items():
        _report_arrivals(round_, faction, keys)


def introduce(round_: Round, world: WorldId, present: Sequence[FactionId]) -> None:
    """Make contacts of the powers at a world that have not met."""
    for faction, other in permutations(present, 2):
        contacts = round_.powers[faction].contacts
        if other not in contacts:
            contacts[other] = Contact(met=round_.number)
            is_a_rival = round_.powers[other].seat
            what = "a rival among the stars" if is_a_rival else "an autonomous power"
            news = f"At {round_.place(world)} you met {round_.name(other)}, {what}."
            round_.tell(faction, "contact", "Diplomacy", news, Weight.MAJOR if is_a_rival else Weight.NOTABLE)


def _report_arrivals(round_: Round, faction: FactionId, keys: Sequence[ShipId]) -> None:
    """Tell a power where its ships arrived. A scheduled run's arrivals are no news, unless they chart a new world."""
    power = round_.powers[faction]
    by_world = defaultdict(list)
    for key in keys:
        ship = power.ships[key]
        if not ship.route or ship.at not in power.sightings:
            by_world[ship.at].append(key)
    at_home = []
    for world, ships in sorted(by_world.items()):
        news = f"{ship_names(ships)} reached {round_.place(world)}"
        if round_.worlds[world].ruler == faction:
            at_home.append(f"{news}.")
            continue
        present = round_.met_at[world]
        seen = _sighting(round_.galaxy, world, present, round_.number)
        news += f", {describe(seen, faction, {one: round_.name(one) for one in present})}."
        round_.tell(faction, "arrival", "Fleet", news, Weight.ROUTINE if world in power.sightings else Weight.NOTABLE)
        _raise_alarm(round_, faction, world, sum(power.ships[key].kind is UnitKind.WARSHIP for key in ships))
    if at_home:
        round_.tell(faction, "arrival", "Fleet", " ".join(at_home))


def _raise_alarm(round_: Round, faction: FactionId, world: WorldId, warships: int) -> None:
    ruler = round_.worlds[world].ruler
    if warships and ruler and ruler not in round_.powers[faction].allies:
        news = f"{round_.name(faction)} brought {count(warships, 'warship')} to {round_.place(world)}."
        round_.tell(ruler, "intruders", "Worlds", news, Weight.NOTABLE)


def record_sightings(round_: Round) -> None:
    """Chart each world for those who are there.

    Those who were destroyed or driven out during the turn saw how it ended, too.
    """
    present = round_.galaxy.presence()
    witnesses = {key: sorted({*present.get(key, ()), *round_.met_at.get(key, ())}) for key in present | round_.met_at}
    chart_worlds(round_.galaxy, witnesses, round_.number)


def chart_worlds(galaxy: Galaxy, witnesses: Mapping[WorldId, Sequence[FactionId]], turn: int) -> None:
    """Put each world on the charts of its witnesses and their allies.

    Only seats keep charts, but an autonomous ally still tells them what it sees.
    """
    seats = set(galaxy.seats)
    told = {faction: seats & {faction, *power.allies} for faction, power in galaxy.factions.items()}
    for key, present in witnesses.items():
        readers = {reader for one in present for reader in told[one]}
        if readers:
            _remember(galaxy, readers, key, _sighting(galaxy, key, present, turn))


def share_charts(galaxy: Galaxy, giver: FactionId, taker: FactionId) -> None:
    """Give a seat each of an ally's sightings that is newer than its own."""
    if not galaxy.factions[taker].seat:
        return
    own = galaxy.factions[taker].sightings
    for key, sighting in galaxy.factions[giver].sightings.items():
        if key not in own or own[key].turn < sighting.turn:
            _remember(galaxy, [taker], key, sighting)


def _sighting(galaxy: Galaxy, key: WorldId, present: Sequence[FactionId], turn: int) -> Sighting:
    world = galaxy.worlds[key]
    forces = {}
    for faction in present:
        power = galaxy.factions[faction]
        units = (*(ship for ship in power.ships.values() if ship.is_at(key)), *power.troops.get(key, ()))
        if units:
            forces[faction] = dict(Counter(unit.kind for unit in units))
    return Sighting(
        turn=turn,
        kind=world.kind,
        ruler=world.ruler,
        people=world.people,
        forces=forces,
        post=world.post.owner if world.post else None,
        poisoned=world.poisoned_turns > 0,
    )


def _remember(galaxy: Galaxy, readers: Iterable[FactionId], key: WorldId, sighting: Sighting) -> None:
    """Store a sighting in each reader's charts.

    An ally's sighting is no introduction: whoever a power has not met itself stays nameless.
    """
    named = frozenset(filter(None, (*sighting.people, *sighting.forces, sighting.ruler, sighting.post)))
    versions = {frozenset[FactionId](): sighting.packed()}
    for faction in readers:
        power = galaxy.factions[faction]
        strangers = frozenset(one for one in named if one != faction and one not in power.contacts)
        if strangers not in versions:
            versions[strangers] = _anonymised(strangers, sighting).packed()
        power.charts[key] = versions[strangers]


def _anonymised(strangers: frozenset[FactionId], sighting: Sighting) -> Sighting:
    """The sighting with some powers made nameless."""
    people: Counter[FactionId] = Counter()
    forces: defaultdict[FactionId, Counter[UnitKind]] = defaultdict(Counter)
    for one, amount in sighting.people.items():
        people[STRANGERS if one in strangers else one] += amount
    for one, units in sighting.forces.items():
        forces[STRANGERS if one in strangers else one].update(units)
    return Sighting(
        turn=sighting.turn,
        kind=sighting.kind,
        ruler=STRANGERS if sighting.ruler in strangers else sighting.ruler,
        people=people,
        forces={one: dict(units) for one, units in forces.items()},
        post=STRANGERS if sighting.post in strangers else sighting.post,
        poisoned=sighting.poisoned,
    )
