"""Scripts that try to break Star Powers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from benchmarks.measuring import Result
from benchmarks.scripting import Suite, give, play_as_computer
from rules.core.balance.games import GameSummary
from rules.core.orders.responses import answer_offers
from rules.star_powers import RULES
from rules.star_powers.state import WorldId
from rules.star_powers.terms import Cargo, Tech, UnitKind
from rules.star_powers.view import StarDraft


def works_on_credit(draft: StarDraft) -> None:
    """Save for 30 turns, then order public works of half the treasury and let the debt run."""
    if draft.view.turn == 30:
        give(RULES, draft, f"public works {draft.view.power.treasury // 2}")


def late_works(draft: StarDraft) -> None:
    """Play as the computer does, but from turn 30 put the whole treasury into public works."""
    if draft.view.turn >= 30:
        give(RULES, draft, f"public works {draft.view.power.treasury}")
    play_as_computer(RULES, draft)


def growth_then_works(draft: StarDraft) -> None:
    """Grow as the computer does, then from turn 40 stop all research and spend half the treasury on public works."""
    view = draft.view
    play_as_computer(RULES, draft)
    if view.turn >= 40:
        give(RULES, draft, "stop research")
        give(RULES, draft, f"public works {max(view.power.treasury // 2, 0)}")


def only_works(draft: StarDraft) -> None:
    """No orders but as much on public works as is allowed."""
    give(RULES, draft, f"public works {max(draft.view.power.treasury, 0)}")


def final_splurge(draft: StarDraft) -> None:
    """Play as the computer does, but hoard from turn 50, and from 62 spend half the hoard a turn, into debt."""
    view = draft.view
    if view.turn >= 50:
        give(RULES, draft, "stop research")
        works = max(view.power.treasury // 2, view.power.public_works) if view.turn >= 62 else view.population // 300
        give(RULES, draft, f"public works {works}")
    play_as_computer(RULES, draft)


def technology_rush(draft: StarDraft) -> None:
    """Play as the computer does, but once it has grown, put everything into the cheapest research."""
    view = draft.view
    if view.power.tech_total >= 18:
        give(RULES, draft, f"research {min(Tech, key=view.power.level).label}")
        give(RULES, draft, f"public works {view.population // 300}")
    play_as_computer(RULES, draft)


def friend_of_all(draft: StarDraft) -> None:
    """Accept or seek an alliance on every turn, and otherwise play as the computer does."""
    view = draft.view
    answer_offers(draft, lambda offer: True)
    if strangers := [name for key, name in view.others.items() if key not in view.power.allies]:
        give(RULES, draft, f"ally with {strangers[view.turn % len(strangers)]}")
    play_as_computer(RULES, draft)


def conqueror(draft: StarDraft) -> None:
    """Land enough armies on the nearest fecund world that another power holds, again and again."""
    if 6 < draft.view.turn < 60:
        _attack_first_of(draft, draft.view.nearest_stars)
    play_as_computer(RULES, draft)


def late_strike(draft: StarDraft) -> None:
    """From turn 50, take the worlds of the largest rival that it knows, since each costs it a share of its points."""
    view = draft.view
    seen = draft.view.power.sightings
    people = Counter[str]()
    for sighting in seen.values():
        if sighting.ruler and sighting.ruler in view.others:
            people[sighting.ruler] += sighting.population
    if view.turn >= 50 and people:
        largest = people.most_common(1)[0][0]
        _attack_first_of(draft, [key for key in view.nearest_stars if key in seen and seen[key].ruler == largest])
    play_as_computer(RULES, draft)


def _attack_first_of(draft: StarDraft, worlds: Iterable[WorldId]) -> None:
    view = draft.view
    seen = draft.view.power.sightings
    bound = {ship.at for ship in view.power.ships.values() if ship.troops} | view.worlds.keys()
    target = next((key for key in worlds if key in seen and key not in bound and seen[key].population > 400), None)
    if target and view.capital:
        garrison = sum(units.get(UnitKind.ARMY, 0) for units in seen[target].forces.values())
        needed = min(seen[target].population * 3 // 2, 10_500) // 100 + garrison * 5 // 4 + 2
        _invade(draft, view.capital, target, needed)


def _invade(draft: StarDraft, base: WorldId, target: WorldId, armies: int) -> None:
    view = draft.view
    ships = [key for key, ship in view.power.ships_at(base).items() if key in view.transport_names and not ship.cargo]
    if (lacking := armies - view.stock(base, Cargo.ARMY)) > 0:
        give(RULES, draft, f"build {lacking} armies")
        return
    wanted = armies // 5 + 1 if view.power.level(Tech.INTERPLANETARY) < 3 else armies // 7 + 1
    for name in (view.ship_names[key] for key in ships[:wanted]):
        give(RULES, draft, f"halt {name}" if len(ships) < wanted else f"carry armies to {view.place(target)} on {name}")
    if len(ships) < wanted:
        give(RULES, draft, f"build {wanted - len(ships)} transports")


def raider(draft: StarDraft) -> None:
    """Keep a fleet of warships over the nearest rival's largest world, and shoot at its ferries."""
    view = draft.view
    seen = draft.view.power.sightings
    rivals = [key for key, one in view.known.items() if key in view.others and not one.autonomous]
    ports = [
        key for key in view.nearest_stars if key in seen and seen[key].ruler in rivals and seen[key].population > 4000
    ]
    fleet = [name for name in view.ship_names.values() if name.startswith("Warship")]
    if ports and 10 < view.turn < 60:
        if len(fleet) < 6:
            give(RULES, draft, f"build {6 - len(fleet)} warships")
        for name in fleet:
            if not give(RULES, draft, f"send {name} to {view.place(ports[0])}"):
                give(RULES, draft, f"halt {name}")
        give(RULES, draft, f"fire on {view.name_of(seen[ports[0]].ruler or '')} at {view.place(ports[0])}")
    play_as_computer(RULES, draft)


def _own_goals(computer_games: Sequence[GameSummary], _: Sequence[GameSummary]) -> Iterator[Result]:
    endings = Counter(game.ending for game in computer_games if game.ending)
    measured = "; ".join(f"{ending}: {games}" for ending, games in endings.most_common())
    yield Result("ways in which computer games end", measured, "at least 2", len(endings) >= 2)
    games = sum(any(turn["villains"] for turn in game.events) for game in computer_games)
    yield Result("computer games with a villain", f"{games} of {len(computer_games)}", "at least 1", games > 0)


SUITE = Suite(
    RULES,
    [
        works_on_credit,
        only_works,
        late_works,
        growth_then_works,
        final_splurge,
        technology_rush,
        friend_of_all,
        conqueror,
        late_strike,
        raider,
    ],
    own_goals=_own_goals,
)
