"""How aliens act on their postures, and how gunfire, gifts and trade change them."""

from collections.abc import Iterator

from rules.core.model import FactionId
from rules.core.turns.events import MODERATORS
from rules.star_powers.postures import in_words, would_attack
from rules.star_powers.round import Round
from rules.star_powers.state import Posture, StandingAttack
from rules.star_powers.terms import AttackMethod, AttackTarget, Attitude, UnitKind


def set_posture(round_: Round, alien: FactionId, attitude: Attitude, toward: FactionId | None) -> None:
    posture = Posture(attitude=attitude, toward=None if attitude is Attitude.INDIFFERENT else toward)
    round_.powers[alien].posture = posture
    words = in_words(posture, round_.name(toward) if toward else "nobody")
    news = f"{round_.name(alien)}'s posture is now: {words}."
    round_.turn.tell(MODERATORS, "posture", "Aliens", news)


def alien_attacks(round_: Round, faction: FactionId, *, in_space: bool) -> Iterator[StandingAttack]:
    """The attacks that an alien power's posture has it make, in space or on the ground."""
    alien = round_.powers[faction]
    if alien.posture is None:
        return
    worlds = {ship.at for ship in alien.ships.values()} if in_space else set(alien.troops)
    for world in sorted(worlds):
        others = [other for other in round_.met_at.get(world, ()) if other != faction and would_attack(alien, other)]
        for other in others:
            if in_space:
                yield StandingAttack(world=world, method=AttackMethod.FIRE, enemy=other, target=AttackTarget.SHIPS)
            elif round_.powers[other].landed(world, UnitKind.ARMY):
                yield StandingAttack(world=world, method=AttackMethod.ASSAULT, enemy=other, target=AttackTarget.ARMIES)
        if not in_space and alien.posture.attitude is Attitude.XENOPHOBES:
            settlers = [other for other in others if other in round_.worlds[world].people]
            for other in _victims(round_, faction, alien.posture, settlers):
                yield StandingAttack(
                    world=world, method=AttackMethod.ASSAULT, enemy=other, target=AttackTarget.CIVILIANS
                )


def _victims(round_: Round, faction: FactionId, posture: Posture, settlers: list[FactionId]) -> list[FactionId]:
    """The settlers whom xenophobes kill: those that they hate, or on a rampage all of them."""
    hated = [other for other in settlers if other == posture.toward]
    if hated != settlers and round_.dice.roll(f"rampage/{faction}", round_.house.xenophobe_rampage_die).total == 1:
        return settlers
    return hated


def worsen_postures(round_: Round) -> None:
    """Worsen the posture of the aliens who were fired on, at most once a turn."""
    for faction in sorted(round_.shooters.keys() - round_.angered):
        posture = round_.powers[faction].posture
        shooters = sorted(round_.shooters[faction])
        if posture is None or posture.attitude is Attitude.XENOPHOBES:
            continue
        if posture.attitude is Attitude.WORSHIPPERS:
            shooters = [one for one in shooters if one == posture.toward]
        if shooters:
            blamed = round_.dice.break_tie(f"blame/{faction}", shooters)
            already_roused = posture.attitude in (Attitude.HOSTILE, Attitude.WORSHIPPERS)
            set_posture(round_, faction, Attitude.XENOPHOBES if already_roused else Attitude.HOSTILE, blamed)
            round_.angered.add(faction)


def receive_tech_gift(round_: Round, faction: FactionId, giver: FactionId, *, useful: bool) -> None:
    """Let a gift of technology end an alien power's isolation and, if it is useful, perhaps improve its posture."""
    posture = round_.powers[faction].posture
    if posture and posture.attitude is Attitude.UNCONTACTED:
        set_posture(round_, faction, Attitude.INDIFFERENT, None)
    if useful:
        roll_to_improve_posture(round_, faction, giver, "gift", round_.house.gift_improves_die)


def roll_to_improve_posture(round_: Round, faction: FactionId, benefactor: FactionId, cause: str, die: int) -> None:
    """Roll a die, and on a 1 improve a posture by one step, if it can improve."""
    match round_.powers[faction].posture:
        case Posture(attitude=Attitude.XENOPHOBES, toward=toward):
            better = Attitude.HOSTILE
        case Posture(attitude=Attitude.HOSTILE):
            better = Attitude.INDIFFERENT
            toward = None
        case Posture(attitude=Attitude.INDIFFERENT):
            better = Attitude.FRIENDLY
            toward = benefactor
        case _:
            return
    if round_.dice.roll(f"{cause}/{faction}/{benefactor}", die).total == 1:
        set_posture(round_, faction, better, toward)
