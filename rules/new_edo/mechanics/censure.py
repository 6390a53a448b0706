"""Who attacked whom, and what the world makes of it."""

from rules.core.model import FactionId
from rules.core.turns.events import Weight, everyone
from rules.core.wording.persons import together
from rules.core.wording.prose import count
from rules.new_edo.geography import ZoneId, map_of
from rules.new_edo.house import EdoHouse
from rules.new_edo.state import Censure, Colony, EdoTurn, colonies

SECTION = "Attacks"


def note_attack(turn: EdoTurn, attacker: FactionId, victim: FactionId, zone: ZoneId) -> None:
    """Record an attack, unless the attacker was only clearing its own map."""
    colony = turn.state.factions[attacker]
    if map_of(zone) != colony.home:
        colony.this_turn.victims = sorted({*colony.this_turn.victims, victim})
        turn.state.factions[victim].this_turn.attacked = True


def censure_warning(house: EdoHouse) -> str:
    """What an attacker is told when it gives the order."""
    if not house.censure_turns:
        return ""
    cost = count(house.censure_points, "share point")
    return f"Everyone will hear of it, and it costs {cost} unless the victim is under censure."


def censured_now(turn: EdoTurn, colony: Colony) -> bool:
    """Whether its censure dates from this turn."""
    return colony.censure is not None and colony.censure.until == turn.number + turn.state.house.censure_turns


def censure_attackers(turn: EdoTurn) -> None:
    """Publish each attack, and censure those on a colony that was in good standing when the turn began."""
    world = turn.state
    fair_game = {faction for faction, colony in colonies(turn) if colony.censure}
    for faction, colony in colonies(turn):
        if colony.censure and colony.censure.until <= turn.number:
            colony.censure = None
        victims = colony.this_turn.victims
        if not victims or not world.house.censure_turns:
            continue
        who = turn.who(faction)
        news = f"{who} attacked {together(map(turn.who, victims))}"
        it = who.either("it", "you")
        if wronged := [victim for victim in victims if victim not in fair_game]:
            colony.censure = Censure(until=turn.number + world.house.censure_turns, victims=wronged)
            news += f". {who.is_} under censure until turn {colony.censure.until}"
            news += f", and anyone may strike {it} without blame."
        else:
            news += f", and nobody blames {it}."
        turn.tell(everyone(faction, *victims), "attack", SECTION, news, weight=Weight.MAJOR)
