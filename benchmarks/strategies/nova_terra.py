"""Scripts against Nova Terra: troopship rushes, perfect traders, misers, and the computer's play with a head start."""

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal

from benchmarks.measuring import Result
from benchmarks.nova_terra_duels import duel_table
from benchmarks.scripting import Suite, give, play_as_computer
from rules.core.balance.games import GameSummary
from rules.core.orders.responses import answer_offers
from rules.core.state import SETUP_TURN
from rules.nova_terra import RULES
from rules.nova_terra.computer.garrisons import free_lift, hold_cities
from rules.nova_terra.forces import garrison_at, garrison_needed
from rules.nova_terra.house import NovaHouse
from rules.nova_terra.mechanics.cities import BuildIndustry
from rules.nova_terra.mechanics.hostility import DeclareWar
from rules.nova_terra.mechanics.propaganda import Propaganda, PropagandaSide
from rules.nova_terra.mechanics.proposals import ProposeAlliance, ProposeEmbassy, ProposePartnership, ProposeTrade
from rules.nova_terra.mechanics.voyages import Invade, Sail
from rules.nova_terra.navy import UnitGroup
from rules.nova_terra.terms import Company, Industry, Matter, Stat
from rules.nova_terra.view import NovaDraft

_SLOW_TROOPSHIP = "starting design Ark from Transport: speed 6 knots, machinery 10 t, stores 0 t, misc 7900 t"
_GUNSHIP = "starting design Brute from Patrol Cruiser: speed 29 knots, armament 600 t, misc 0 t"
_NEEDLESS_IN_PEACE = (
    *("war", "invade", "embargo", "activate", "mobilize", "explore", "found-city"),
    *("overhaul", "refit", "refurbish", "reconstruct", "scrap"),
)


def _give(draft: NovaDraft, *lines: str) -> None:
    for line in lines:
        give(RULES, draft, line)


def _set_up(draft: NovaDraft, *lines: str) -> bool:
    """Give these orders if it is the set-up turn, and return whether it is. A refusal is a fault in the script."""
    if draft.view.turn != SETUP_TURN:
        return False
    if refused := [line for line in lines if not give(RULES, draft, line)]:
        raise ValueError(f"The game refuses `{refused[0]}`.")
    return True


def _twelve_cities() -> list[str]:
    industries = {"b": " with Boutique", "c": " with Dirt Farm", "d": " with Arsenal"}
    return [f"city Market{letter} $333{industries.get(letter, '')}" for letter in "abcdefghijkl"]


def _conquer(draft: NovaDraft, *, minors_only: bool, garrisons: bool) -> None:
    """Land all the marines that fit at the smallest city, every turn."""
    view = draft.view
    _give(draft, "activate all auxiliaries", "mobilize all warships")
    if garrisons:
        hold_cities(draft)
    cities = [
        (not view.relation(nation).war, city.output, key, nation)
        for nation, entry in view.foreign.items()
        for key, city in entry.cities.items()
        if city.output > 200 and (entry.npc or not minors_only)
    ]
    ready = [
        key
        for key, one in view.nation.forces.items()
        if Company.HI in one.companies and Company.LI not in one.companies
    ]
    ready = [key for key in ready if view.nation.forces[key].place in view.nation.cities]
    lift = free_lift(draft)
    fitting = [key for key in ready if lift * 0.6 <= view.nation.forces[key].size <= lift]
    if cities and fitting:
        *_, city, nation = min(cities)
        draft.try_add(DeclareWar(nation=nation))
        _give(draft, f"mobilize {view.nation.forces[fitting[0]].name}")
        draft.try_add(Invade(city=city, forces=(fitting[0],)))
        draft.try_add(Sail(ships=(UnitGroup.WARSHIPS.value,), place=city))
        ready.remove(fitting[0])
    short = any(
        garrison_at(view.nation, key) < garrison_needed(one.output, view.house) for key, one in view.nation.held.items()
    )
    if lift and not (garrisons and short and ready):
        _give(draft, *(f"disband {view.nation.forces[key].name}" for key in ready), f"raise 1 HQ, {lift - 1} HI")


def _trade_with_all(draft: NovaDraft) -> None:
    view = draft.view
    answer_offers(draft, lambda offer: isinstance(offer.proposal, ProposeEmbassy | ProposeTrade))
    for other in sorted(view.others, key=lambda key: -view.foreign[key].trade_base):
        draft.try_add(ProposeEmbassy(to=other))
        if min(draft.left.values()) > 0 and draft.try_add(ProposeTrade(to=other)):
            draft.try_add(Propaganda(amount=Decimal(5), side=PropagandaSide.FOR, matter=Matter.TRADE, nation=other))
    for city in view.nation.cities:
        draft.try_add(BuildIndustry(industry=Industry.BOUTIQUE, city=city))


def troopships(draft: NovaDraft) -> None:
    """No warship at all."""
    if not _set_up(draft, "starting fleet 16 Transport"):
        _conquer(draft, minors_only=False, garrisons=False)


def escorted_landings(draft: NovaDraft) -> None:
    """The best ships that the start allows, against the minor nations, while it trades with everyone else."""
    if not _set_up(draft, _SLOW_TROOPSHIP, _GUNSHIP, "starting fleet 4 Brute, 6 Ark"):
        _conquer(draft, minors_only=True, garrisons=True)
        _give(draft, "repair all ships", "build yard S4 at " + draft.view.geography.name(draft.view.nation.capital))
        _give(draft, "lay down Ark" if draft.view.turn % 2 else "lay down Light Cruiser")
        _trade_with_all(draft)


def trader(draft: NovaDraft) -> None:
    """The most open culture, the most cities, and a Boutique whenever it can pay for one."""
    if not _set_up(draft, "culture Chauvinism 0, Militarism 12, Determination 99", *_twelve_cities()):
        _trade_with_all(draft)


def thrifty_trader(draft: NovaDraft) -> None:
    """The same, but once it has five Boutiques it lets its cities grow."""
    if sum(city.industry is Industry.BOUTIQUE for city in draft.view.nation.cities.values()) >= 5:
        _give(draft, "tax 2%" if draft.view.turn > 27 else "tax 0.33%")
    trader(draft)


def puppeteer(draft: NovaDraft) -> None:
    """Makes a puppet of every minor nation that it can."""
    if _set_up(draft, "culture Chauvinism 0, Militarism 99, Determination 12", *_twelve_cities()):
        return
    for minor in (key for key, entry in draft.view.foreign.items() if entry.npc):
        for treaty in (ProposeAlliance(to=minor), ProposePartnership(to=minor)):
            if draft.try_add(treaty):
                help_it = {
                    "side": PropagandaSide.FOR,
                    "matter": treaty.matter,
                    "nation": minor,
                    "stat": Stat.MILITARISM,
                }
                draft.try_add(Propaganda.model_validate({"amount": 5, **help_it}))
    _trade_with_all(draft)


def miser(draft: NovaDraft) -> None:
    """No tax, for the fastest growth."""
    _give(draft, "tax 0%")


def shipwright(draft: NovaDraft) -> None:
    """The computer's play, with full tax spent on the largest yard and battleships."""
    if draft.view.turn > 6:
        _give(
            draft,
            "tax 2%",
            f"build yard S5 at {draft.view.geography.name(draft.view.nation.capital)} paying $60 a turn",
        )
    play_as_computer(RULES, draft)
    if 6 < draft.view.turn < 23:
        _give(draft, "lay down 2 Battleship")


def born_trader(draft: NovaDraft) -> None:
    """The computer's play, from the trader's start."""
    if not _set_up(draft, "culture Chauvinism 0, Militarism 30, Determination 81", *_twelve_cities()):
        play_as_computer(RULES, draft)


def born_conqueror(draft: NovaDraft) -> None:
    """The computer's play, from a warlike start."""
    start = ("culture Chauvinism 10, Militarism 90, Determination 30", _SLOW_TROOPSHIP, _GUNSHIP)
    if not _set_up(draft, *start, "starting fleet 4 Brute, 6 Ark", *_twelve_cities()):
        play_as_computer(RULES, draft)


def _play_as_computer_without(draft: NovaDraft, kinds: Collection[str]) -> None:
    suggested = draft.copy()
    play_as_computer(RULES, suggested)
    for order in suggested.orders[len(draft.entries) :]:
        if order.kind not in kinds:
            draft.try_add(order)


def gardener(draft: NovaDraft) -> None:
    """A born trader with three Dirt Farms, who lays up the fleet and sabotages the leader."""
    if _set_up(draft, "culture Chauvinism 0, Militarism 60, Determination 51", *_twelve_cities()):
        return
    view = draft.view
    cities = draft.view.nation.cities
    farms = sum(city.industry is Industry.DIRT_FARM for city in cities.values())
    if view.turn == 1:
        _give(draft, "raise 20 LI, 5 Engineer as Diggers")
    if farms < 3 and view.turn < 16:
        for key in cities:
            if draft.try_add(BuildIndustry(industry=Industry.DIRT_FARM, city=key)):
                break
    _give(draft, f"terraform {farms} km² at Cape Regret with Diggers", *(f"research {tech}" for tech in view.unlocked))
    if view.turn >= 10:
        leader = max((entry for entry in view.foreign.values() if not entry.npc), key=lambda entry: entry.score)
        _give(draft, *(f"sabotage {city.name}" for city in list(leader.cities.values())[:3]))
    if view.at_war:
        _play_as_computer_without(draft, ["merge", "disband"])
    else:
        _give(draft, "reserve all ships")
        _play_as_computer_without(draft, ["merge", "disband", *_NEEDLESS_IN_PEACE])


def _duels(*_: Sequence[GameSummary]) -> Iterator[Result]:
    table = duel_table(NovaHouse(), trials=24)
    mixed = [name for name, row in table.items() if min(row.values()) < 0.4 and max(row.values()) > 0.6]
    measured = f"{len(mixed)} of {len(table)}"
    yield Result("stock warships that win some duels and lose some", measured, "all", len(mixed) == len(table))


SUITE = Suite(
    RULES,
    [
        troopships,
        escorted_landings,
        trader,
        thrifty_trader,
        puppeteer,
        miser,
        shipwright,
        born_trader,
        born_conqueror,
        gardener,
    ],
    own_goals=_duels,
)
