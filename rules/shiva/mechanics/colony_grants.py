"""Founding a colony on another nation's soil, with its agreement."""

from typing import Annotated

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Proposal, Quote
from rules.core.turns.turn import Given
from rules.shiva import blanks
from rules.shiva.blanks import OtherNation
from rules.shiva.mechanics.colonies import SECTION, plant_colony, require_room, unfit_for_a_colony
from rules.shiva.mechanics.spending import costing
from rules.shiva.mechanics.wars import require_peace, require_peaceful_host
from rules.shiva.state import CityOrLand, PlaceId, ShivaTurn
from rules.shiva.view import ShivaDraft


def _cannot_be_granted(draft: ShivaDraft, place: CityOrLand) -> str:
    view = draft.view
    if place.owner is None or place.owner == view.faction:
        return f"No other nation holds {place.name}, so there is nobody to ask."
    if unfit := unfit_for_a_colony(view, place):
        return unfit
    if place.id not in view.nation.posts:
        ask = f"propose trading post to {view.name_of(place.owner)} in {place.name}"
        return f"A colony needs a trading post from an earlier turn: `{ask}` first."
    return ""


def _ground(place: CityOrLand) -> str:
    return f"the land behind {place.name}" if place.is_city else place.name


class ProposeColony(Proposal):
    """Ask a nation for land to settle, where you have a trading post on its soil. You pay only if they agree."""

    kind = "colony-grant"
    form = "propose colony to {to} in {place}"
    verbs = ("ask colony", "request colony")
    extra_words = "permission consent land"
    example = "propose colony to Songhai in Walata"
    subject = "colony grant"

    to: OtherNation
    place: Annotated[PlaceId, blanks.place("city or land", _cannot_be_granted)]

    def check(self, draft: ShivaDraft) -> Quote:
        view = draft.view
        place = view.place(self.place)
        host = view.others[self.to]
        require_peaceful_host(view, self.to, place)
        fall = f"Colonial Leadership would fall by {view.house.leadership_per_colony}."
        return Quote(f"Ask {host} for {_ground(place)}, to found a colony. {fall}", costing(view.house.colony_price))

    def terms(self, draft: ShivaDraft, proposer: FactionId) -> Quote:
        place = draft.view.places.get(self.place)
        if place is None or place.owner != draft.view.faction:
            raise Refused("You no longer hold that place.")
        kept = " The city stays yours." if place.is_city else ""
        return Quote(f"Give {draft.view.others[proposer]} {_ground(place)} for good, to found a colony.{kept}")


def grant_colonies(turn: ShivaTurn) -> None:
    turn.carry_out(ProposeColony, _grant)


def _grant(turn: ShivaTurn, given: Given[ProposeColony]) -> None:
    world = turn.state
    host = given.order.to
    place = world.place(given.order.place)
    if not turn.agreed(given):
        return
    require_peace(world, given.faction, host)
    if place.owner != host:
        raise Refused(f"{world.name_of(host)} had lost {place.name} by then.")
    if place.id not in world.factions[given.faction].posts:
        raise Refused(f"You had lost your post in {place.name} by then.")
    require_room(world, place)
    turn.charge(given, SECTION)
    plant_colony(turn, given.faction, place, "")
