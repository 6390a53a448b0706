"""Asking a native ruler's leave to trade or settle."""

from rules.core.dice.checks import at_most
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.turns.events import only
from rules.core.turns.rulings import Ruling
from rules.core.wording.prose import indefinite, percent
from rules.shiva.house import ShivaHouse
from rules.shiva.state import CityOrLand, ShivaTurn


def has_ruler(place: CityOrLand, house: ShivaHouse) -> bool:
    """Whether a native ruler's leave is needed there."""
    return place.owner is None and not house.regions[place.region].grey


def odds_of_consent(place: CityOrLand, house: ShivaHouse) -> str:
    """A sentence for a quote on the ruler's chance of agreeing, with its leading space. Empty if there is no ruler."""
    if not has_ruler(place, house):
        return ""
    return f" Its ruler must agree, {indefinite(percent(house.consent_chance))} chance."


def ruler_consents(turn: ShivaTurn, faction: FactionId, place: CityOrLand, request: str, section: str) -> bool:
    """Ask a place's native ruler, if it has one, and return whether the nation may go ahead.

    A refusal is told to it.
    """
    house = turn.state.house
    if not has_ruler(place, house):
        return True
    asked = turn.state.factions[faction].so_far.rulers_asked
    if place.id in asked:
        raise Refused(f"The ruler of {place.name} hears only one request from you a turn.")
    asked.append(place.id)
    label = f"consent/{faction}/{place.id}"
    roll = turn.dice.roll(label, 100).judged("The ruler", at_most(house.consent_chance, "agrees", "refuses"))
    ruling = Ruling(
        key=label,
        question=f"Does the ruler of {place.name} allow {turn.state.name_of(faction)} {request}?",
        audience=only(faction),
        options={"yes": "Yes", "no": "No"},
        default="yes" if roll.passed else "no",
        about=f"On your request to the ruler of {place.name}:",
        rolls=(roll,),
        routine=True,
    )
    if turn.ask(ruling) == "yes":
        return True
    news = f"The ruler of {place.name} refused you {request}. You may ask again, or take the land."
    turn.tell(
        only(faction), "consent-refused", section, news, rolls=[roll] if ruling.default == "no" else [], ruling=label
    )
    return False
