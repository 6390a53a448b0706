"""Who holds each world, and what losing one costs."""

from collections.abc import Mapping

from rules.core.model import FactionId
from rules.core.turns.events import Weight
from rules.star_powers.accounts import army_control
from rules.star_powers.house import TREASURY, tp
from rules.star_powers.round import Round
from rules.star_powers.state import WorldId
from rules.star_powers.terms import Cargo, UnitKind


def control_points(round_: Round, faction: FactionId, party: Mapping[Cargo, int]) -> int:
    """What a power's civilians, armies and missions on a world count for toward holding it."""
    house = round_.house
    each = {
        Cargo.CIVILIAN: 1,
        Cargo.ARMY: army_control(house, villain=round_.opening[faction].villain),
        Cargo.MISSION: house.mission_control,
    }
    return sum(each.get(cargo, 0) * amount for cargo, amount in party.items())


def settle_control(round_: Round) -> None:
    """Give each world where anyone is present to the power with the most control points there."""
    rulers = {key: _next_ruler(round_, key, present) for key, present in round_.met_at.items()}
    _change_hands(round_, {key: ruler for key, ruler in rulers.items() if ruler != round_.worlds[key].ruler})


def abandon_dead_worlds(round_: Round) -> None:
    """Take each world that has nobody left on it from its ruler."""
    _change_hands(round_, {key: None for key, world in round_.worlds.items() if world.ruler and not world.people})


def _next_ruler(round_: Round, key: WorldId, present: list[FactionId]) -> FactionId | None:
    """Who should hold a world: nobody if it is empty or there is a tie. A ruler's allies do not compete with it."""
    world = round_.worlds[key]
    if not world.people:
        return None
    if len(present) == 1 and present[0] in world.people:
        return present[0]
    points = {}
    for faction in present:
        party = {
            cargo: len(round_.powers[faction].landed(key, UnitKind(cargo))) for cargo in (Cargo.ARMY, Cargo.MISSION)
        }
        points[faction] = control_points(round_, faction, {**party, Cargo.CIVILIAN: world.people.get(faction, 0)})
    if world.ruler and points.get(world.ruler):
        for ally in round_.powers[world.ruler].allies:
            points.pop(ally, None)
    leaders = [faction for faction in points if points[faction] == max(points.values())]
    return leaders[0] if len(leaders) == 1 else None


def _change_hands(round_: Round, rulers: Mapping[WorldId, FactionId | None]) -> None:
    """Give worlds to their new rulers.

    Every loss is priced before any is paid, so that several in a turn have the same base.
    """
    forfeits = {key: _forfeit(round_, key) for key in rulers}
    for key, captor in sorted(rulers.items()):
        world = round_.worlds[key]
        where = round_.place(key)
        points, money = forfeits[key]
        loser = world.ruler
        world.ruler = captor
        world.build = None
        world.terraformed_turns = None
        if loser:
            round_.add_vp(loser, -points, f"Losing {where}")
            round_.turn.pay(loser, TREASURY, money, f"Losing {where}")
            news = f"You lost {where} to {round_.name(captor)}." if captor else f"You no longer hold {where}."
            if round_.powers[loser].homeworld == key:
                round_.powers[loser].homeworld = None
                news += " It was your homeworld; you may name another with `homeworld`."
            round_.tell(loser, "world-lost", "Worlds", news, Weight.MAJOR)
        if loser and captor:
            round_.captured.add(key)
        if captor:
            round_.turn.earn(captor, TREASURY, money, f"Capturing {where}")
            _take_post(round_, key, captor)
            is_new_colony = not loser and world.people.keys() == {captor} and captor in round_.landed.get(key, ())
            if not is_new_colony:
                spoils = f" from {round_.name(loser)}" if loser else ""
                if loser and money:
                    spoils += f", and {tp(money)} with it"
                round_.tell(captor, "world-taken", "Worlds", f"You took {where}{spoils}.", Weight.MAJOR)


def _forfeit(round_: Round, key: WorldId) -> tuple[int, int]:
    """The victory points and treasury that a world's ruler loses with it."""
    ruler = round_.worlds[key].ruler
    if ruler is None or (ruler, key) in round_.evacuated or not round_.opening[ruler].population:
        return 0, 0
    power = round_.powers[ruler]
    opening = round_.opening[ruler]
    part = opening.populations.get(key, 0) * round_.house.loss_share
    whole = opening.population * 100
    return max(power.vp, 0) * part // whole, max(power.treasury, 0) * part // whole


def _take_post(round_: Round, key: WorldId, captor: FactionId) -> None:
    post = round_.worlds[key].post
    if post and post.owner != captor:
        news = f"Your trading post on {round_.place(key)} passed to {round_.name(captor)}."
        round_.tell(post.owner, "post-lost", "Trade", news, Weight.NOTABLE)
        post.owner = captor
