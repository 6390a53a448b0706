"""What an alien posture means, and how much of it a visitor can tell."""

from rules.core.model import FactionId
from rules.star_powers.state import Galaxy, Posture, Power
from rules.star_powers.terms import Attitude

_WORDS = {
    Attitude.UNCONTACTED: "uncontacted",
    Attitude.XENOPHOBES: "extreme xenophobes who hate {} above all",
    Attitude.HOSTILE: "hostile to {}",
    Attitude.INDIFFERENT: "indifferent",
    Attitude.FRIENDLY: "friendly to {}",
    Attitude.WORSHIPPERS: "worshippers of {}",
}


def would_attack(alien: Power, other: FactionId) -> bool:
    """Whether its posture has it open fire on another power's armies and ships."""
    match alien.posture:
        case Posture(attitude=Attitude.XENOPHOBES):
            return other not in alien.allies
        case Posture(attitude=Attitude.HOSTILE, toward=enemy):
            return other == enemy
        case Posture(attitude=Attitude.WORSHIPPERS, toward=idol):
            return other != idol
    return False


def courted_by(alien: Power) -> FactionId | None:
    """The power with which its posture has it seek an alliance."""
    posture = alien.posture
    return posture.toward if posture and posture.attitude in (Attitude.FRIENDLY, Attitude.WORSHIPPERS) else None


def in_words(posture: Posture, toward: str) -> str:
    return _WORDS[posture.attitude].format(toward)


def as_seen(galaxy: Galaxy, faction: FactionId, viewer: FactionId, xeno_tech: int) -> str:
    """An alien power's posture in words, as exactly as the viewer's Xeno-tech tells it."""
    alien = galaxy.factions[faction]
    house = galaxy.house
    if alien.posture is None or xeno_tech < house.posture_hint_level:
        return ""
    if xeno_tech < house.posture_exact_level:
        if would_attack(alien, viewer):
            return "hostile"
        return "friendly" if courted_by(alien) == viewer else "neutral"
    toward = alien.posture.toward
    if toward and toward in galaxy.factions[viewer].contacts:
        return in_words(alien.posture, galaxy.name_of(toward))
    return in_words(alien.posture, "you" if toward == viewer else "a power that you have not met")
