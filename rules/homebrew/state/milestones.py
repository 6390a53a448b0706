"""Keeps track of the steps and events that happen only once."""

from rules.core.model import FactionId
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.sections.upkeep import Step
from rules.homebrew.state.world import World


def key_of_step(step: Step) -> str:
    return key_of(step.name)


def is_spent(world: World, step: Step, faction: FactionId) -> bool:
    """Whether a step can no longer happen to a faction. Those that get there in the same turn are all first."""
    if step.once is None:
        return False
    earlier = [one for one, turn in world.happened.get(key_of_step(step), {}).items() if turn < world.turn]
    return bool(earlier) if step.once == "first" else faction in earlier


def record(world: World, step: Step, faction: FactionId) -> None:
    """Note that a step has happened to a faction, if it happens only once."""
    if step.once:
        world.happened.setdefault(key_of_step(step), {})[faction] = world.turn
