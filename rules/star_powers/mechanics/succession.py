"""What becomes of a power's people and forces when it gives them away, or a moderator retires it."""

from rules.core.model import FactionId
from rules.core.turns.events import MODERATORS
from rules.core.turns.turn import Turn
from rules.star_powers.accounts import capital_of
from rules.star_powers.mechanics.ending import retire
from rules.star_powers.mechanics.revolts import found_rebels
from rules.star_powers.round import Round
from rules.star_powers.state import Galaxy


def transfer_everything(galaxy: Galaxy, faction: FactionId, heir: FactionId) -> None:
    """Give a power's people, worlds, posts and units to another."""
    power = galaxy.factions[faction]
    for world in galaxy.worlds.values():
        world.add_people(heir, world.people.pop(faction, 0))
        if world.ruler == faction:
            world.ruler = heir
            world.build = None
        if world.post and world.post.owner == faction:
            world.post.owner = heir
    for key, troops in power.troops.items():
        galaxy.factions[heir].station(key, troops)
    for _, ship in sorted(power.ships.items()):
        ship.route = []
        ship.unloading = []
        galaxy.factions[heir].add_ship(ship)


def succeed_retired_powers(turn: Turn[Galaxy]) -> None:
    """Give all that a power had to a new autonomous one, if a moderator has retired it."""
    galaxy = turn.state
    for faction, power in sorted(galaxy.factions.items()):
        if power.active:
            continue
        homes = {
            key: world.population
            for key, world in galaxy.worlds.items()
            if faction in world.people or world.ruler == faction
        }
        if not (homes or power.ships or power.troops or power.allies):
            continue
        round_ = Round(turn)
        if capital := capital_of(power, homes):
            heir = found_rebels(round_, faction, capital)
            transfer_everything(galaxy, faction, heir)
            news = f"{power.name} was retired. Its people go on as {round_.name(heir)}, an autonomous power."
            turn.tell(MODERATORS, "succession", "Aliens", news)
        retire(round_, faction)
