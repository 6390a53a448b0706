"""Explorers: trading posts in known regions, and overland routes to unknown ones."""

from typing import Annotated

from rules.core.dice.checks import at_least
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Proposal, Quote
from rules.core.orders.slots import Several
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Given
from rules.core.wording.prose import indefinite, listed
from rules.shiva import blanks
from rules.shiva.blanks import OtherNation, RedundantAmount
from rules.shiva.geography import unexplored_overland
from rules.shiva.house import EP
from rules.shiva.mechanics.consent import has_ruler, odds_of_consent, ruler_consents
from rules.shiva.mechanics.spending import SPENDING_WORDS, FixedPrice, costing, require_funded, spend
from rules.shiva.mechanics.voyages import chance_of
from rules.shiva.mechanics.wars import require_peace, require_peaceful_host
from rules.shiva.plan import Plan
from rules.shiva.state import CityOrLand, PlaceId, ShivaTurn
from rules.shiva.terms import Centre, Region
from rules.shiva.view import ShivaDraft

SECTION = "Explorers"
_SENDING_WORDS = f"{SPENDING_WORDS} send one 1 open establish build new"


def _by_force(draft: ShivaDraft, place: CityOrLand) -> bool:
    """Whether an earlier order attacks the place."""
    plan = draft.projected(Plan)
    return place.id in plan.attacked or place.id == plan.conquistadors_to


def _cannot_open_post(draft: ShivaDraft, place: CityOrLand) -> str:
    view = draft.view
    if place.id in view.nation.towns:
        return f"You are already established in {place.name}."
    if place.id in draft.projected(Plan).explorers_to:
        return f"An explorer is already bound for {place.name}."
    if place.owner and place.owner != view.faction and (place.is_city or not _by_force(draft, place)):
        owner = view.name_of(place.owner)
        return f"{owner} holds {place.name}, and must agree: `propose trading post to {owner} in {place.name}`."
    return ""


class SendExplorer(FixedPrice):
    """Open trading posts in regions that you know. A post can become a trade centre, or the start of a colony."""

    kind = "explorer"
    form = "explorer to {lands} [{explorers}] [for {ep}]"
    verbs = ("explorer", "explore", "trading post", "trade post", "TP")
    extra_words = _SENDING_WORDS
    example = "explorer to Ghana"
    section = SECTION

    lands: Annotated[tuple[PlaceId, ...], Several("land", blanks.place("land", _cannot_open_post))]
    explorers: Annotated[int | None, RedundantAmount("number of explorers", "{} explorers", needs_unit=True)] = None

    def quote(self, draft: ShivaDraft) -> Quote:
        if self.explorers not in (None, len(self.lands)) or len(set(self.lands)) < len(self.lands):
            raise Refused("Name a land of its own for each explorer.")
        meaning = " ".join(_post_meaning(draft, draft.view.place(land)) for land in self.lands)
        return Quote(meaning, costing(draft.view.house.explorer_price * len(self.lands)))

    def add_to(self, plan: Plan, quote: Quote) -> None:
        plan.explorers_to.update(self.lands)


def _post_meaning(draft: ShivaDraft, land: CityOrLand) -> str:
    house = draft.view.house
    forced = _by_force(draft, land) and (land.owner is not None or has_ruler(land, house))
    leave = " If your attack succeeds, nobody's leave is needed." if forced else odds_of_consent(land, house)
    return f"An explorer opens a trading post in {land.name}.{leave}"


def _no_road(draft: ShivaDraft, region: Region) -> str:
    view = draft.view
    if region in view.markets:
        lands = listed((land.name for land in view.lands.values() if land.region is region), "or", most=6)
        return f"You already know {region.the}. For a trading post there, send an explorer to {lands}."
    if region not in unexplored_overland(view.nation, view.house):
        return f"No road leads to {region.the} from a region that you know. It needs a voyage first."
    return ""


class ExploreOverland(FixedPrice):
    """Send an explorer by land to an unknown region, to open a trade route and a trading post there."""

    kind = "overland"
    form = "explore overland to {region} [for {ep}]"
    verbs = ("explorer", "explore", "overland", "OTR")
    extra_words = f"{_SENDING_WORDS} trade route by land"
    example = "explore overland to East Asia"
    one_per = ("region",)
    section = SECTION

    region: Annotated[Region, blanks.region(_no_road)]

    def quote(self, draft: ShivaDraft) -> Quote:
        house = draft.view.house
        chance = indefinite(chance_of(house.overland_success))
        meaning = f"An explorer seeks a road to {self.region.the}, with {chance} chance."
        return Quote(meaning, costing(house.explorer_price))


def _not_foreign(draft: ShivaDraft, place: CityOrLand) -> str:
    if place.owner in (None, draft.view.faction):
        return f"No other nation holds {place.name}, so `explorer to {place.name}` is all that it takes."
    return f"You already have a trading post in {place.name}." if place.id in draft.view.nation.posts else ""


class ProposePost(Proposal):
    """Ask to open a trading post in another nation's city or colony. You pay for the explorer if they agree."""

    kind = "trading-post"
    form = "propose trading post to {to} in {place}"
    verbs = ("trading post", "trade post", "TP")
    extra_words = "ask request permission consent open offer"
    example = "propose trading post to Castile in Seville"
    subject = "trading post"

    to: OtherNation
    place: Annotated[PlaceId, blanks.place("city or colony", _not_foreign)]

    def check(self, draft: ShivaDraft) -> Quote:
        view = draft.view
        place = view.place(self.place)
        host = view.others[self.to]
        require_peaceful_host(view, self.to, place)
        return Quote(f"Ask {host} for a trading post in {place.name}.", costing(view.house.explorer_price))

    def terms(self, draft: ShivaDraft, proposer: FactionId) -> Quote:
        if (place := draft.view.places.get(self.place)) is None:
            raise Refused("You no longer hold that place.")
        return Quote(f"Let {draft.view.others[proposer]} open a trading post in {place.name}. It costs you nothing.")


class ProposeCharter(Proposal):
    """Ask a nation to let your trading posts on its soil become trade centres."""

    kind = "charter"
    form = "propose charter to {to}"
    verbs = ("charter",)
    extra_words = "ask request from"
    example = "propose charter to Castile"
    subject = "trade charter"

    to: OtherNation

    def check(self, draft: ShivaDraft) -> Quote:
        view = draft.view
        host = view.others[self.to]
        posts = {key: post for key, post in view.nation.posts.items() if view.place(key).owner == self.to}
        names = [post.name for post in posts.values() if not post.chartered and Centre.TRADE not in post.centres]
        if not names:
            raise Refused(f"You have no trading post on the soil of {host} that needs a charter.")
        return Quote(f"Ask {host} for leave to build a trade centre in {listed(names)}.")

    def terms(self, draft: ShivaDraft, proposer: FactionId) -> Quote:
        return Quote(
            f"Let {draft.view.others[proposer]} make trade centres of its posts on your soil, at its own cost."
        )


def explore(turn: ShivaTurn) -> None:
    """Send the explorers, and settle the proposals for charters and trading posts."""
    turn.carry_out(SendExplorer, _send)
    turn.carry_out(ExploreOverland, _go_overland)
    turn.carry_out(ProposeCharter, _grant_charter)
    turn.carry_out(ProposePost, _host_post)


def _send(turn: ShivaTurn, given: Given[SendExplorer]) -> None:
    require_funded(turn, given)
    for land in map(turn.state.place, given.order.lands):
        try:
            _send_one(turn, given.faction, land)
        except Refused as refusal:
            turn.refuse(given, str(refusal))


def _send_one(turn: ShivaTurn, faction: FactionId, land: CityOrLand) -> None:
    world = turn.state
    if land.owner and land.owner != faction:
        raise Refused(f"{world.name_of(land.owner)} held {land.name} by then, so no explorer went there.")
    if land.id in world.factions[faction].posts:
        raise Refused(f"Your victory had already given you a post in {land.name}, so no explorer went there.")
    welcome = ruler_consents(turn, faction, land, "a trading post", SECTION)
    turn.pay(faction, EP, world.house.explorer_price, SECTION)
    if welcome:
        world.factions[faction].open_post(land)
        turn.tell(only(faction), "trading-post", SECTION, f"Your explorer opened a trading post in {land.name}.")


def _go_overland(turn: ShivaTurn, given: Given[ExploreOverland]) -> None:
    world = turn.state
    faction = given.faction
    region = given.order.region
    nation = world.factions[faction]
    spend(turn, given)
    roll = turn.dice.roll(f"overland/{faction}/{region.name}", 100)
    roll = roll.judged("The explorer", at_least(world.house.overland_success, "gets through", "turns back"))
    if not roll.passed:
        turn.tell(
            only(faction), "overland-failed", SECTION, f"Your explorer found no road to {region.the}.", rolls=[roll]
        )
        return
    if region not in nation.overland_routes:
        nation.overland_routes.append(region)
    news = f"Your explorer opened an overland route to {region.the}"
    free = sorted(key for key, land in world.lands.items() if land.region is region and land.owner is None)
    if free:
        land = world.place(turn.dice.pick(f"caravan/{faction}/{region.name}", free))
        nation.open_post(land)
        news += f", and a trading post in {land.name}"
    turn.tell(only(faction), "overland", SECTION, f"{news}.", weight=Weight.NOTABLE, rolls=[roll])
    nation.so_far.reached.append(region)


def _host_post(turn: ShivaTurn, given: Given[ProposePost]) -> None:
    world = turn.state
    faction = given.faction
    host = given.order.to
    place = world.place(given.order.place)
    if not turn.agreed(given):
        return
    require_peace(world, faction, host)
    if place.owner != host:
        raise Refused(f"{world.name_of(host)} had lost {place.name} by then.")
    turn.charge(given, SECTION)
    world.factions[faction].open_post(place)
    news = f"{turn.who(faction)} opened a trading post in {place.name}, with {turn.who(host).whose} leave."
    turn.tell(only(faction, host), "trading-post", "Diplomacy", news, weight=Weight.NOTABLE)


def _grant_charter(turn: ShivaTurn, given: Given[ProposeCharter]) -> None:
    world = turn.state
    faction = given.faction
    host = given.order.to
    if not turn.agreed(given):
        return
    require_peace(world, faction, host)
    for key, post in world.factions[faction].posts.items():
        if world.place(key).owner == host:
            post.chartered = True
    news = f"{turn.who(host)} granted {turn.who(faction)} a charter for trade centres on {turn.who(host).its} soil."
    turn.tell(only(faction, host), "charter", "Diplomacy", news, weight=Weight.NOTABLE)
