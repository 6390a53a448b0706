"""Who is in which bloc."""

from rules.core.model import FactionId
from rules.core.wording.words import slug
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.blocs import ALL, FOUNDERS, USUAL_CHARTER, Charter
from rules.homebrew.state.blocs import Bloc
from rules.homebrew.state.world import World

SECTION = "Blocs"


def founders_rule(book: RuleBook) -> str:
    """The key of the rules for the blocs that players found, if the file has any."""
    return next((key for key, charter in book.blocs.items() if charter.members == FOUNDERS), "")


def charter_of(book: RuleBook, rule: str) -> Charter:
    """The rules of the blocs with that `rule`."""
    return book.blocs[rule] if rule else USUAL_CHARTER


def blocs_of(world: World) -> dict[str, Bloc]:
    """Every bloc, by key, with only the members that are still in the game."""
    blocs = {
        key: Bloc.model_construct(name=charter.name, rule=key, members=_first_members(world, charter))
        for key, charter in world.house.blocs.items()
        if charter.members != FOUNDERS
    }
    for key, bloc in world.blocs.items():
        members = tuple(member for member in bloc.members if world.factions[member].active)
        if members or key in blocs:
            blocs[key] = bloc.model_copy(update={"members": members})
    return blocs


def _first_members(world: World, charter: Charter) -> tuple[FactionId, ...]:
    if charter.members == ALL:
        return tuple(world.active)
    # A faction's id is the name that it began with, so it keeps its place when it is renamed.
    known = {slug(world.name_of(key)): key for key in world.active} | {key: key for key in world.active}
    return tuple(dict.fromkeys(known[slug(name)] for name in charter.members if slug(name) in known))


def memberships(world: World, faction: FactionId) -> dict[str, str]:
    """The rule of each of its blocs that formulas can name, by the bloc's key."""
    # Every position asks, so this does not go through the other factions as `blocs_of` does.
    rules = {key: bloc.rule for key, bloc in world.blocs.items() if bloc.rule and faction in bloc.members}
    for key, charter in world.house.blocs.items():
        if key not in world.blocs and (charter.members == ALL or _is_listed(world, charter, faction)):
            rules[key] = key
    return rules


def _is_listed(world: World, charter: Charter, faction: FactionId) -> bool:
    names = () if isinstance(charter.members, str) else charter.members
    return not {faction, slug(world.name_of(faction))}.isdisjoint(map(slug, names))


def set_members(world: World, key: str, members: tuple[FactionId, ...]) -> None:
    """Change a bloc's members. A bloc that players founded ends with its last member."""
    bloc = world.blocs.get(key) or blocs_of(world)[key]
    world.blocs[key] = bloc.model_copy(update={"members": members})
    if not members and key not in world.house.blocs:
        del world.blocs[key]
        world.motions = [motion for motion in world.motions if motion.bloc != key]


def drop_the_departed(world: World) -> None:
    """Take the factions that are out of the game out of every bloc, motion and dispute."""
    active = set(world.active)
    for key, bloc in list(world.blocs.items()):
        if not active.issuperset(bloc.members):
            set_members(world, key, tuple(member for member in bloc.members if member in active))
    motions = []
    for motion in world.motions:
        if motion.dispute is None:
            if active.issuperset(filter(None, (motion.mover, motion.target))):
                motions.append(motion)
        elif stakes := {rival: stake for rival, stake in motion.dispute.stakes.items() if rival in active}:
            motions.append(motion.model_copy(update={"dispute": motion.dispute.model_copy(update={"stakes": stakes})}))
    world.motions = motions
