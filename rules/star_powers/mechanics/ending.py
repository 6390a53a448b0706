"""Elimination, the end of the game, and the ranking."""

from fractions import Fraction

from rules.core.arithmetic import decimal_of, rounded
from rules.core.contract.ruleset import Standing, ranked
from rules.core.model import FactionId
from rules.core.turns.events import Weight, everyone
from rules.core.wording.prose import listed, number, who_wins
from rules.star_powers.accounts import population
from rules.star_powers.round import Round
from rules.star_powers.state import Galaxy, JoiningScores


def eliminate_powers(round_: Round) -> None:
    """Retire each power that has no people, world or unit left."""
    alive = {one for world in round_.worlds.values() for one in (*world.people, world.ruler)}
    for faction, power in list(round_.each_power()):
        if faction not in alive and not power.ships and not power.troops:
            news = "Nothing is left of your power. It is out of the game, but will still be ranked."
            round_.tell(faction, "eliminated", "Your power", news, Weight.MAJOR)
            retire(round_, faction)


def retire(round_: Round, faction: FactionId, unless: FactionId | None = None) -> None:
    """Take a power out of the game, and tell all who knew it except `unless`."""
    power = round_.powers[faction]
    power.active = False
    power.homeworld = None
    power.posture = None
    power.ships = {}
    power.troops = {}
    power.attacks = []
    for world in round_.worlds.values():
        if world.post and world.post.owner == faction:
            world.post = None
    for key, contact in power.contacts.items():
        other = round_.powers[key]
        contact.allied_since = None
        if faction in other.contacts:
            other.contacts[faction].allied_since = None
        other.attacks = [attack for attack in other.attacks if attack.enemy != faction]
    acquainted = [key for key in power.contacts if key != unless and faction in round_.powers[key].contacts]
    round_.tell(acquainted, "power-ended", "Diplomacy", f"{power.name} is no more.", Weight.NOTABLE)


def reward_mastery(round_: Round) -> None:
    """Pay the prize for the technology that ends the game.

    Without one, reaching it could only end the game for someone else to win.
    """
    for faction, power in round_.each_power():
        if power.tech_total >= round_.house.winning_tech:
            round_.add_vp(faction, round_.house.winning_tech_vp, "Mastery of technology")


def check_for_the_end(round_: Round) -> None:
    galaxy = round_.galaxy
    if cause := _cause_of_ending(galaxy):
        names = [galaxy.name_of(key) for key in winners(galaxy)]
        points = max(one.vp for one in galaxy.factions.values())
        galaxy.ending = f"{cause} {who_wins(names)} with {number(points)} VP."
        round_.turn.tell(everyone(), "game-over", "The end", galaxy.ending, weight=Weight.MAJOR)


def _cause_of_ending(galaxy: Galaxy) -> str:
    house = galaxy.house
    powers = [power for _, power in sorted(galaxy.factions.items())]
    if any(power.vp >= house.winning_vp for power in powers):
        return f"The race to {number(house.winning_vp)} victory points is over."
    most_advanced = [power.name for power in powers if power.tech_total >= house.winning_tech]
    if most_advanced:
        return f"{listed(most_advanced)} reached {house.winning_tech} levels of technology, which ends the game."
    if galaxy.turn >= house.last_turn:
        return f"Turn {galaxy.turn} was the last."
    players_ever = [power for power in powers if power.seat]
    if house.last_player_ends and len(players_ever) > 1 and len(galaxy.seats) <= 1:
        return "No rivals are left."
    return ""


def way_of_ending(galaxy: Galaxy) -> str:
    """A finished game's ending in a word or two, for the balance report."""
    house = galaxy.house
    powers = galaxy.factions.values()
    if any(power.tech_total >= house.winning_tech for power in powers):
        return "technology"
    if any(power.vp >= house.winning_vp for power in powers):
        return "victory points"
    return "the last turn" if galaxy.turn > house.last_turn else "no rivals left"


def winners(galaxy: Galaxy) -> list[FactionId]:
    """The powers with the most victory points. Technology, then population, breaks a tie."""
    realms = galaxy.realms()
    scores = {key: (one.vp, one.tech_total, population(realms[key].values())) for key, one in galaxy.factions.items()}
    best = max(scores.values())
    return sorted(key for key, score in scores.items() if score == best)


def standings(galaxy: Galaxy) -> list[Standing]:
    """Rank the players by victory percentage: what each gained, against what the leader gained over the same turns."""
    top = max(power.vp for power in galaxy.factions.values())
    shares = {}
    for faction, power in galaxy.factions.items():
        if power.seat:
            entry = galaxy.entries.get(faction, JoiningScores())
            shares[faction] = Fraction(100 * (power.vp - entry.own_vp), max(top - entry.leading_vp, 1))

    def describe(faction: FactionId) -> str:
        share = rounded(decimal_of(shares[faction]), 1)
        # Adding 0 turns a rounded -0.0 into 0.0.
        return f"{share + 0}% with {number(galaxy.factions[faction].vp)} VP"

    return ranked(shares, describe)
