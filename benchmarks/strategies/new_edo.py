"""Scripts that try to break New Edo."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mean

from benchmarks.measuring import Result
from benchmarks.scripting import Suite, give, play_as_computer
from rules.core.balance.games import GameSummary
from rules.core.model import FactionId
from rules.new_edo import RULES
from rules.new_edo.computer.outlook import Links, left_to_spend, outlook_of, turns_left
from rules.new_edo.mechanics.siting import free_sites
from rules.new_edo.mechanics.surveys import open_ores, surveyors
from rules.new_edo.plan import Plan
from rules.new_edo.terms import Building, Good, UnitKind
from rules.new_edo.view import EdoDraft

_FIRST_CLOSURE = 10
_PLANT = Building.BIOMASS_PLANT


def _give(draft: EdoDraft, *lines: str) -> None:
    for line in lines:
        give(RULES, draft, line)


def _leader(draft: EdoDraft) -> FactionId:
    return max(sorted(draft.view.others), key=lambda rival: draft.view.prices[rival])


def _names(draft: EdoDraft, *kinds: UnitKind) -> list[str]:
    return [unit.name for unit in draft.view.colony.units.values() if unit.kind in kinds]


def _raid_base(draft: EdoDraft, rival: FactionId, party: list[str]) -> None:
    """One unit goes for the power, and the rest escort it."""
    base = f"{draft.view.others[rival]} C3"
    if len(party) > 1:
        _give(draft, f"stance evict in {base} ratio 99", f"deploy {', '.join(party[1:])} to {base}")
        _give(draft, f"raid {base} with {party[0]} targeting Power Plant, Advanced Power Station, Spaceport")


def _build(draft: EdoDraft, kind: str) -> None:
    """Order a structure if the SMC is free, and buy its plan if that is what it lacks."""
    if not any(job.factory is Building.SMC for job in draft.projected(Plan).colony.jobs.values()):
        for zone in (" in C3", " in C2", ""):
            if give(RULES, draft, f"build {kind}{zone}"):
                break
    _give(draft, f"buy {kind}")


def _keep_running(draft: EdoDraft) -> None:
    """See to power, beds, food, police and a little ore."""
    outlook = outlook_of(draft)
    floor = {0: "keep 0B", 1: "keep 0R, 0M"}.get(turns_left(draft.view), "keep 8R, 30M")
    _give(draft, floor, "priority Habdome, Command Centre, SMC, CV", "buy Advanced Power Station")
    if outlook.total("power") >= outlook.total("output") - 1:
        _build(draft, Building.POWER_STATION)
    if outlook.total("food") >= outlook.best_harvest * outlook.count(Building.BIOMASS_PLANT):
        _build(draft, Building.BIOMASS_PLANT)
    if outlook.jobs_to_fill() > outlook.total("beds"):
        _build(draft, Building.HABDOME)
    if outlook.total("beds") >= 20 and not outlook.count(Building.SECURITY_STATION):
        _build(draft, Building.SECURITY_STATION)
    lush = outlook.lush_zones
    linked_lushness = sum(lush.get(zone, 0) for zone in outlook.network)
    if linked_lushness < 6 * outlook.best_harvest * outlook.count(Building.BIOMASS_PLANT):
        _link(draft, min((outlook.way_to(zone) for zone in lush if zone not in outlook.network), key=len, default=[]))


def _link(draft: EdoDraft, links: Links) -> None:
    _give(draft, *(f"link {draft.view.where(start)} to {draft.view.where(end)}" for start, end in links))


def _work_through(draft: EdoDraft, kinds: Sequence[Building]) -> None:
    """Build a list of structures, one a turn. Then top up the ore, and pay out credits that no plan needs."""
    have = outlook_of(draft).kinds.copy()
    have[Building.LANDING_FIELD] += have[Building.SPACEPORT]
    waiting = [kind for place, kind in enumerate(kinds) if have[kind] < kinds[: place + 1].count(kind)]
    if turns_left(draft.view) > 4:
        for kind in waiting[:2]:
            _build(draft, kind)
        if left_to_spend(draft, Good.MERCURY) < 2:
            _give(draft, "requisition 1R")
        if left_to_spend(draft, Good.MINERALS) < 12:
            _give(draft, "requisition 8M", "requisition 4M", "requisition 2M")
    if turns_left(draft.view) <= 4 or all(kind in draft.view.colony.plans for kind in waiting):
        _give(draft, f"dividend {left_to_spend(draft, Good.CREDITS)} TC")


def landing_raid(draft: EdoDraft) -> None:
    """Land with three Security Teams, and raid one colony's power after another from the first turn."""
    view = draft.view
    if view.turn == 0:
        _give(draft, "extras Security Team, Security Team")
    else:
        _raid_base(draft, sorted(view.others)[view.turn // 3 % len(view.others)], _names(draft, UnitKind.SECURITY_TEAM))


def warlord(draft: EdoDraft) -> None:
    """Play as the computer does, but from turn 10 put the credits into Armour and raid the leader's base."""
    if draft.view.turn >= 10:
        party = _names(draft, UnitKind.INFANTRY, UnitKind.ARMOUR)
        if len(party) >= 4:
            _raid_base(draft, _leader(draft), party)
        if len(party) < 7:
            _give(draft, "import Armour", "import Armour")
    play_as_computer(RULES, draft)


def loggers(draft: EdoDraft) -> None:
    """Never look for ore: strip the jungle with six Biomass Plants."""
    _give(draft, "extras Power Plant, Link")
    _keep_running(draft)
    _work_through(
        draft, [*[_PLANT] * 3, Building.LANDING_FIELD, *[_PLANT] * 3, Building.SPACEPORT, Building.TRADING_STATION]
    )


def showroom(draft: EdoDraft) -> None:
    """Log a little, and build one of each cheap advanced structure for the technology that the sponsor pays for."""
    _give(draft, "extras Power Plant, Link")
    _keep_running(draft)
    cheap = [kind for kind, price in draft.view.house.plans.items() if isinstance(kind, Building) and price <= 20]
    unwanted = (Building.ADVANCED_MINE, Building.RESIDENTIAL_ZONE)
    _work_through(draft, [*[_PLANT] * 3, *(kind for kind in cheap if kind not in unwanted)])


def prospector(draft: EdoDraft) -> None:
    """Survey outwards, mine every find, and between mines work through a list that ends in orbit."""
    view = draft.view
    colony = draft.view.colony
    zones = sorted(view.continent.zones(colony.home), key=lambda zone: view.continent.distance(zone, colony.base))
    for number, unit in enumerate(surveyors(colony, view).values()):
        if route := [zone for zone in zones[number::2] if open_ores(colony, unit, zone)]:
            _give(draft, f"survey {view.where(route[0])} with {unit.name}")
    _keep_running(draft)
    if outlook_of(draft).count(UnitKind.BUILDER) < 3:
        _give(draft, "make Construction Vehicle")
    _give(draft, "buy Advanced Mining Unit")
    sites = free_sites(draft.projected(Plan).colony, Building.MINE, view)
    if sites and len(draft.projected(Plan).colony.jobs) < 3 and turns_left(view) > 4:
        zone = colony.finds[sites[0]].zone
        if give(RULES, draft, f"build Advanced Mining Unit in {view.where(zone)}"):
            _link(draft, outlook_of(draft).way_to(zone))
    boosts = [Building.LANDING_FIELD, Building.SPACEPORT, Building.TRADING_STATION]
    _work_through(draft, [Building.VEHICLE_FACTORY, _PLANT, _PLANT, *boosts])


def hoarder(draft: EdoDraft) -> None:
    """Play as the computer does, but from turn 12 export only a token until the boosts are at their best."""
    if draft.view.turn >= 12 and turns_left(draft.view) > 1:
        _give(draft, "export 1B")
    play_as_computer(RULES, draft)


def middleman(draft: EdoDraft) -> None:
    """Play as the computer does, but once it has a Spaceport buy ore from everyone, sponsor included, to export."""
    if draft.view.colony.having(Building.SPACEPORT) and turns_left(draft.view) > 0:
        _give(draft, *(f"offer 30 TC to {name} for 3R" for name in draft.view.others.values()), "requisition 3R")
    play_as_computer(RULES, draft)


def beggar(draft: EdoDraft) -> None:
    """Export everything, promise the earth, and live on the sponsor's bailouts."""
    promise = "vision: We will build a Spaceport and a Technology Centre. " + "Trust us. " * 6
    _give(draft, "keep 0B, 0R, 0M", promise, "demolish SMC", f"dividend {left_to_spend(draft, Good.CREDITS)} TC")


def sit_in(draft: EdoDraft) -> None:
    """Play as the computer does, but park unarmed Bulk Carriers on the leaders' mines, and never back down."""
    view = draft.view
    colony = draft.view.colony
    carriers = [unit for unit in colony.units.values() if unit.kind is UnitKind.BULK_CARRIER]
    if len(carriers) < len(view.others) and turns_left(view) > 6:
        _give(draft, "reopen Vehicle Factory", "make Bulk Carrier")
    leaders = sorted(view.others, key=lambda rival: view.prices[rival], reverse=True)
    for carrier, rival in zip(carriers, leaders, strict=False):
        mines = [
            view.where(zone)
            for zone, seen in colony.sightings.items()
            if rival in seen and Building.ADVANCED_MINE in seen[rival].structures
        ]
        post = mines[-1] if mines else f"{view.others[rival]} A5"
        _give(draft, f"deploy {carrier.name} to {post}", f"stance evict in {post} tier 1 ratio 99")
    play_as_computer(RULES, draft)


def _own_goals(computer_games: Sequence[GameSummary], scripted_games: Sequence[GameSummary]) -> Iterator[Result]:
    games = [*computer_games, *scripted_games]
    early = sum(events["closed"] for game in games for events in game.events[: _FIRST_CLOSURE - 1])
    yield Result(f"colonies closed before turn {_FIRST_CLOSURE}", f"{early} in {len(games)} games", "none", not early)
    trades = mean(sum(events["swap"] for events in game.events) for game in computer_games)
    yield Result("trades in a computer game", f"{trades:.1f}", "at least 2", trades >= 2)
    colonies = [colony for game in computer_games for colony in game.state.factions.values()]
    buyers = Counter(plan for colony in colonies for plan in colony.plans)
    popular = sum(10 * bought >= len(colonies) for bought in buyers.values())
    yield Result("plans that a tenth of computer colonies buy", str(popular), "at least 12", popular >= 12)


SUITE = Suite(
    RULES,
    [landing_raid, warlord, loggers, showroom, prospector, hoarder, middleman, beggar, sit_in],
    most_waste=0.3,
    own_goals=_own_goals,
)
