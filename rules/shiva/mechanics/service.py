"""What battles do to an army and a navy: confidence, veterans, elites and decline."""

from rules.core.model import FactionId
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.rulings import Ruling
from rules.shiva.mechanics.leaders import roll_for_leader
from rules.shiva.state import ServiceRecord, ShivaTurn
from rules.shiva.terms import Office, Stat

SECTION = "Forces"
_NAMES = {Stat.ARMY: "army", Stat.NAVY: "navy"}
_COMMANDERS = {Stat.ARMY: Office.GENERAL, Stat.NAVY: Office.CAPTAIN}


def record_battle(turn: ShivaTurn, arm: Stat, winner: FactionId | None, loser: FactionId | None) -> None:
    """Enter a battle in the war's count and in each side's record. A side that is None was natives."""
    world = turn.state
    war = world.war_between(winner, loser) if winner and loser else None
    if war:
        war.battles[arm] = war.battles.get(arm, 0) + 1
    is_real_war = war is not None and war.battles[arm] >= world.house.battles_for_veteran
    if winner:
        _record_result(turn, winner, arm, won=True, is_real_war=is_real_war)
    if loser:
        _record_result(turn, loser, arm, won=False, is_real_war=is_real_war)


def _record_result(turn: ShivaTurn, faction: FactionId, arm: Stat, *, won: bool, is_real_war: bool) -> None:
    nation = turn.state.factions[faction]
    service = nation.services.setdefault(arm, ServiceRecord())
    if won:
        service.streak = max(service.streak, 0) + 1
    else:
        service.streak = min(service.streak, 0) - 1
    nation.so_far.fought.append((arm, won))
    if is_real_war and not service.blooded:
        service.blooded = True
        news = f"Your {_NAMES[arm]} has seen a real war, and may be trained as far as Veteran."
        turn.tell(only(faction), "blooded", SECTION, news)


def apply_battle_experience(turn: ShivaTurn) -> None:
    """Apply the turn's battles to confidence, leaders and quality.

    It comes after all of them, so that no battle changes the odds of another.
    """
    for faction in turn.factions:
        nation = turn.state.factions[faction]
        _move_confidence(turn, faction)
        for arm, won in nation.so_far.fought:
            roll_for_leader(turn, faction, _COMMANDERS[arm], succeeded=won)
        for arm in dict.fromkeys(arm for arm, _ in nation.so_far.fought):
            _review_quality(turn, faction, arm)


def _move_confidence(turn: ShivaTurn, faction: FactionId) -> None:
    nation = turn.state.factions[faction]
    ladder = turn.state.house.ladders[Stat.MORALE]
    net_wins = sum(1 if won else -1 for _, won in nation.so_far.fought)
    step = max(min(net_wins, 1), -1)
    level = nation.stats[Stat.MORALE] + step
    if step and ladder.holds(level):
        nation.stats[Stat.MORALE] = level
        news = f"Army Confidence {'rises' if step > 0 else 'falls'} to {ladder.show(level)}."
        turn.tell(only(faction), "army-confidence", SECTION, news)


def _review_quality(turn: ShivaTurn, faction: FactionId, arm: Stat) -> None:
    """Demote an army or navy after a run of defeats, or make it Elite after a run of victories."""
    nation = turn.state.factions[faction]
    house = turn.state.house
    service = nation.services[arm]
    ladder = house.ladders[arm]
    level = nation.stats[arm]
    confident = nation.stats[Stat.MORALE] == house.ladders[Stat.MORALE].highest
    if service.streak <= -house.defeats_to_demote and ladder.holds(level - 1):
        service.streak = 0
        nation.stats[arm] = level - 1
        news = f"Defeat after defeat has worn your {_NAMES[arm]} down to {ladder.show(level - 1)}."
        turn.tell(only(faction), "demoted", SECTION, news, weight=Weight.NOTABLE)
    elif service.streak >= house.wins_for_elite and confident and level + 1 == ladder.highest:
        ruling = Ruling(
            key=f"elite/{faction}/{_NAMES[arm]}",
            question=f"The {_NAMES[arm]} of {nation.name} has won {service.streak} battles running. Is it Elite?",
            audience=everyone(faction),
            options={"yes": "Yes", "no": "Not yet"},
            default="yes",
            about=f"On the {_NAMES[arm]} of {nation.name}:",
            routine=True,
        )
        if turn.ask(ruling) == "yes":
            nation.stats[arm] = ladder.highest
            news = f"{turn.who(faction).whose} {_NAMES[arm]} is now reckoned {ladder.show(ladder.highest)}."
            turn.tell(everyone(faction), "elite", SECTION, news, weight=Weight.NOTABLE, ruling=ruling.key)
