"""The hostile land: exploring its coasts and terraforming it."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from rules.core.dice.checks import Band
from rules.core.errors import Refused
from rules.core.orders import Quote
from rules.core.orders.slots import Number
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.turn import Given
from rules.core.wording.prose import count, percent
from rules.core.wording.words import slug
from rules.nova_terra.assets import UnitId
from rules.nova_terra.blanks import SITE, OwnForce, OwnShip
from rules.nova_terra.geography import Geography, empty_shore
from rules.nova_terra.mechanics.hazards import accident
from rules.nova_terra.names import SITE_NAMES
from rules.nova_terra.navy import Navy
from rules.nova_terra.plan import Assignment, Plan
from rules.nova_terra.state import NovaTurn, Site, SiteId
from rules.nova_terra.terms import Company, Industry, Readiness
from rules.nova_terra.view import NovaDraft

SECTION = "The frontier"
_MAULED = "mauled"
MOST_KM2_AT_ONCE = 100


class Explore(Assignment):
    """Send one mobilized ship along unknown coasts for the turn. She may find a new site, or come to harm."""

    kind = "explore"
    form = "explore with {ship}"
    verbs = ("exploration", "survey")
    extra_words = "send"
    example = "explore with Valiant"
    one_per = ()

    ship: OwnShip

    def units(self, navy: Navy) -> list[UnitId]:
        ship = navy.ship(self.ship)
        navy.require_free(self.ship)
        if not ship.can_sail or ship.readiness is not Readiness.MOBILIZED:
            raise Refused(f"{ship.name} must be out of the yard and mobilized: `mobilize {ship.name}`.")
        return [self.ship]

    def check(self, draft: NovaDraft) -> Quote:
        navy = draft.projected(Plan).navy
        odds = percent(navy.house.exploration_finds)
        return Quote(f"Explore with {navy.names(self.units(navy))}, whose chance of finding a site is {odds}.")


class Terraform(Assignment):
    """Clear land at a site. Each km² takes an infantry company, an Engineer company and a Dirt Farm for the turn."""

    kind = "terraform"
    form = "terraform [{km2}] at {site} with {force}"
    verbs = ("terraforming", "clear")
    extra_words = "using land"
    example = "terraform 1 km² at Cape Regret with 1st Marines"

    km2: Annotated[int, Number("area", "{} km²", ("km2", "km", "square", "sq", "kilometres")), Field(gt=0)] = 1
    site: Annotated[SiteId, SITE]
    force: OwnForce

    def units(self, navy: Navy) -> list[UnitId]:
        force = navy.force(self.force)
        navy.require_free(self.force)
        if force.readiness is Readiness.RESERVE:
            raise Refused(f"{force.name} is in reserve.")
        if min(force.infantry, force.companies.get(Company.ENGINEER, 0)) < self.km2:
            raise Refused(f"That takes a force with {self.km2} LI or HI and {count(self.km2, 'Engineer')}.")
        return [self.force]

    def check(self, draft: NovaDraft) -> Quote:
        navy = draft.projected(Plan).navy
        house = draft.view.house
        if self.km2 > MOST_KM2_AT_ONCE:
            raise Refused(f"One force can work on at most {MOST_KM2_AT_ONCE} km² a turn.")
        soil = len(navy.nation.working(Industry.DIRT_FARM, house)) * house.dirt_farm_km2
        if sum(order.km2 for order in (*draft.earlier(Terraform), self)) > soil:
            raise Refused(f"Your Dirt Farms have soil for {soil} km² a turn.")
        name = navy.names(self.units(navy))
        site = navy.geography.name(self.site)
        return Quote(
            f"Terraform {self.km2} km² at {site}. The chance for each is {percent(house.terraforming_succeeds)}.",
            warning=f"{name} will neither fight nor garrison this turn.",
        )


def away_this_turn(turn: NovaTurn) -> set[tuple[str, UnitId]]:
    """The units that are on the frontier, and so take no part in the war, by nation."""
    explorers = {(given.faction, given.order.ship) for given in turn.orders(Explore)}
    return explorers | {(given.faction, given.order.force) for given in turn.orders(Terraform)}


def work_the_frontier(turn: NovaTurn) -> None:
    turn.carry_out(Terraform, _terraform)
    turn.carry_out(Explore, _explore)


def _terraforming_bands(succeeds: int, safe: int) -> list[Band]:
    middle = Band("failed", safe) if succeeds <= safe else Band(f"cleared, but {_MAULED}", succeeds, passes=True)
    return [Band("cleared", min(succeeds, safe), passes=True), middle, Band(_MAULED)]


def _terraform(turn: NovaTurn, given: Given[Terraform]) -> None:
    world = turn.state
    house = world.house
    order = given.order
    nation = world.factions[given.faction]
    site = world.sites[order.site]
    order.units(Navy.of(world, given.faction))
    roll = turn.dice.roll(f"terraform/{given.faction}/{order.force}", 100, order.km2)
    roll = roll.judged(
        "Each km²", _terraforming_bands(house.terraforming_succeeds, house.terraforming_fails_safely), each=True
    )
    cleared = roll.hits
    eaten = sum(_MAULED in band.outcome for band in roll.die_bands)
    site.terraformed_km2 += cleared
    nation.terraformed_km2 += cleared
    force = nation.forces[order.force]
    for _ in range(eaten):
        lost = Company.LI if force.companies.get(Company.LI) else Company.HI
        force.companies = dict(Counter(force.companies) - Counter([lost]))
    losses = f" The wildlife took {count(eaten, 'company')} of infantry." if eaten else ""
    text = (
        f"{force.name} cleared {cleared} of {order.km2} km² at {site.name}, which now has {site.terraformed_km2} km²."
    )
    weight = Weight.NOTABLE if eaten else Weight.ROUTINE
    turn.tell(only(given.faction), "terraformed", SECTION, text + losses, weight=weight, rolls=[roll])


def _explore(turn: NovaTurn, given: Given[Explore]) -> None:
    world = turn.state
    house = world.house
    faction = given.faction
    navy = Navy.of(world, faction)
    name = navy.names(given.order.units(navy))
    accident_at_sea = Band("an accident")
    bands = Band("a new site", house.exploration_finds, passes=True), Band("nothing", house.exploration_safe)
    roll = turn.dice.roll(f"explore/{faction}", 100).judged("The search", (*bands, accident_at_sea))
    if not roll.passed:
        turn.tell(only(faction), "explored", SECTION, f"{name} found no shore fit to land on.", rolls=[roll])
        if roll.band == accident_at_sea:
            accident(turn, faction, given.order.ship, "met something very large")
        return
    random = turn.dice.random(f"site/{faction}")
    site = Site(name=next(SITE_NAMES.names(random, Geography.of(world).names())), at=empty_shore(world, random))
    world.sites[slug(site.name)] = site
    news = f"{turn.who(faction).whose} {name} charted a new site: {site.name}."
    turn.tell(everyone(faction), "site-found", SECTION, news, weight=Weight.NOTABLE)
