"""Propaganda, which bends a culture roll or the culture itself."""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote, Route
from rules.core.orders.forms import NO_VERB
from rules.core.orders.slots import Name, Number, choice
from rules.core.turns.events import only
from rules.core.turns.turn import Given
from rules.core.wording.prose import count, listed
from rules.nova_terra.blanks import NATION, STAT, Dollars
from rules.nova_terra.geography import Geography
from rules.nova_terra.house import DOLLARS, NovaHouse, dollars
from rules.nova_terra.mechanics.culture import ROLLS
from rules.nova_terra.state import HIGHEST_STAT, CityId, NovaTurn, PropagandaCampaign
from rules.nova_terra.terms import Matter, Stat
from rules.nova_terra.view import NovaDraft, Populace


class PropagandaSide(StrEnum):
    FOR = "for"
    AGAINST = "against"


class Direction(StrEnum):
    UP = "up"
    DOWN = "down"


class Propaganda(Order):
    """Spend money to help or hinder one nation's next culture roll on a matter. Unused, it lapses with the year."""

    kind = "propaganda"
    form = "propaganda {amount} {side} {matter} in {nation} [with {partner}] [rolling {stat}]"
    extra_words = "spend roll agreement"
    example = "propaganda $3 for trade in Corvane"
    route = Route.COVERT

    amount: Dollars
    side: Annotated[
        PropagandaSide,
        choice("side", PropagandaSide, {PropagandaSide.FOR: ("help",), PropagandaSide.AGAINST: ("hinder", "block")}),
    ]
    matter: Annotated[Matter, choice("matter", Matter)]
    nation: Annotated[FactionId, Name("nation", lambda draft: draft.view.names)]
    partner: Annotated[FactionId | None, NATION] = None
    stat: Annotated[Stat | None, STAT] = None

    def check(self, draft: NovaDraft) -> Quote:
        house = draft.view.house
        if self.stat and self.stat not in ROLLS[self.matter]:
            raise Refused(f"That matter is rolled on {listed(ROLLS[self.matter])}, not {self.stat}.")
        campaign = self.campaign(draft.view.faction, house.points_per_propaganda_dollar)
        names = draft.view.names
        points = abs(campaign.points)
        partner = f" with {names[campaign.partner]}" if campaign.partner else ""
        verb = "Help" if self.side is PropagandaSide.FOR else "Hinder"
        return Quote(
            f"{verb} {names[self.nation]}'s next {campaign.stat} roll on "
            f"{self.matter}{partner} by {count(points, 'point')}.",
            {DOLLARS: self.amount},
            f"No roll moves more than {house.propaganda_cap} points." if points > house.propaganda_cap else "",
        )

    def campaign(self, buyer: FactionId, points_a_dollar: Decimal) -> PropagandaCampaign:
        # Help bought abroad is meant for the buyer's own proposal, not for whoever happens to be rolled first.
        for_the_buyer = self.side is PropagandaSide.FOR and self.nation != buyer
        partner = self.partner
        if self.matter in (Matter.SURPLUS, Matter.RETREAT):
            partner = None
        elif for_the_buyer and not partner:
            partner = buyer
        return PropagandaCampaign(
            buyer=buyer,
            nation=self.nation,
            matter=self.matter,
            stat=self.stat or next(iter(ROLLS[self.matter])),
            partner=partner,
            points=self.amount * points_a_dollar * (1 if self.side is PropagandaSide.FOR else -1),
        )


def _occupied_peoples(draft: NovaDraft) -> dict[CityId, str]:
    return {key: draft.view.geography.name(key) for key in draft.view.occupied_peoples}


class Sway(Order):
    """Move a culture stat for good, by a few points a year: your own people's, or an occupied city's."""

    kind = "sway"
    form = "sway {stat} {direction} {points} [in {city}]"
    verbs = ("propaganda", "culture", "shift", NO_VERB)
    extra_words = "by own"
    example = "sway Chauvinism down 2"
    route = Route.COVERT
    one_per = ("stat", "city")

    stat: Annotated[Stat, STAT]
    direction: Annotated[
        Direction,
        choice("direction", Direction, {Direction.UP: ("raise", "increase"), Direction.DOWN: ("lower", "reduce")}),
    ]
    points: Annotated[int, Number("number of points", units=("points",)), Field(gt=0)]
    city: Annotated[CityId | None, Name("occupied city", _occupied_peoples)] = None

    @property
    def change(self) -> int:
        return self.points if self.direction is Direction.UP else -self.points

    def check(self, draft: NovaDraft) -> Quote:
        view = draft.view
        house = view.house
        people = view.occupied_peoples[self.city] if self.city else Populace(view.nation.culture, view.nation.swayed)
        self.require_room(people, house)
        now = people.culture[self.stat]
        whose = f"{view.geography.name(self.city)}'s" if self.city else "your"
        price = house.occupied_point_price if self.city else house.culture_point_price
        return Quote(f"Move {whose} {self.stat} from {now} to {now + self.change}.", {DOLLARS: price * self.points})

    def require_room(self, people: Populace, house: NovaHouse) -> None:
        most = house.occupied_points_a_year if self.city else house.culture_points_a_year
        left = most - people.swayed.get(self.stat, 0)
        now = people.culture[self.stat]
        if self.points > left:
            raise Refused(f"{self.stat} can move only {count(left, 'more point')} this year.")
        if not 0 <= now + self.change <= HIGHEST_STAT:
            raise Refused(f"{self.stat} is {now} and must stay between 0 and {HIGHEST_STAT}.")


def spread_propaganda(turn: NovaTurn) -> None:
    turn.carry_out(Sway, _sway)
    turn.carry_out(Propaganda, _start_campaign)


def _sway(turn: NovaTurn, given: Given[Sway]) -> None:
    world = turn.state
    order = given.order
    stat = order.stat
    holder = Geography.of(world).holder(order.city) if order.city else None
    nation = world.factions[holder or given.faction]
    people = nation.held[order.city] if order.city else nation
    order.require_room(Populace(people.culture, people.swayed), world.house)
    where = f"in {people.name}" if order.city else "at home"
    turn.charge(given, f"Covert operations: propaganda {where}")
    people.culture[stat] += order.change
    people.swayed[stat] = people.swayed.get(stat, 0) + order.points
    whose = f"{people.name}'s" if order.city else "your people's"
    text = f"Propaganda moved {whose} {stat} to {people.culture[stat]}."
    turn.tell(only(given.faction), "swayed", "Covert operations", text)


def _start_campaign(turn: NovaTurn, given: Given[Propaganda]) -> None:
    world = turn.state
    order = given.order
    turn.charge(given, f"Covert operations: propaganda in {world.name_of(order.nation)}")
    campaign = order.campaign(given.faction, world.house.points_per_propaganda_dollar)
    world.campaigns.append(campaign)
    where = turn.who(order.nation).either(f"in {world.name_of(order.nation)}", "at home")
    text = (
        f"{dollars(order.amount)} bought {count(abs(campaign.points), 'point')} of propaganda "
        f"{order.side} {order.matter} {where}."
    )
    turn.tell(only(given.faction), "propaganda", "Covert operations", text)


def lapse_propaganda(turn: NovaTurn) -> None:
    if turn.state.house.closes_year(turn.number):
        turn.state.campaigns = []
        for nation in turn.state.factions.values():
            nation.swayed = {}
            for city in nation.held.values():
                city.swayed = {}
