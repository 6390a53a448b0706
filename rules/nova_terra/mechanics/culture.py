"""Culture rolls: whether a nation's people will have it."""

from decimal import Decimal

from rules.core.dice import Roll
from rules.core.dice.checks import Band
from rules.core.model import FactionId
from rules.core.turns.events import only
from rules.core.wording.prose import signed
from rules.nova_terra.state import Culture, NovaTurn
from rules.nova_terra.terms import Matter, Stat

# For each matter: the stats that are rolled, and whether the matter needs that roll to succeed or to fail.
ROLLS: dict[Matter, dict[Stat, bool]] = {
    Matter.EMBASSY: {Stat.CHAUVINISM: True},
    Matter.PACT: {Stat.CHAUVINISM: True, Stat.MILITARISM: False},
    Matter.TRADE: {Stat.CHAUVINISM: True},
    Matter.ALLIANCE: {Stat.MILITARISM: True},
    Matter.PARTNERSHIP: {Stat.CHAUVINISM: True, Stat.MILITARISM: True},
    Matter.PEACE: {Stat.DETERMINATION: False},
    Matter.CALL_TO_ARMS: {Stat.MILITARISM: True},
    Matter.SURPLUS: {Stat.DETERMINATION: True},
    Matter.RETREAT: {Stat.DETERMINATION: True},
}


# What a roll that passes comes to, and one that fails.
_VERDICTS = {Matter.SURPLUS: ("kept", "taken"), Matter.RETREAT: ("holds together", "breaks")}
_OPINIONS = ("for", "against")


def _needs_high_roll(matter: Matter, stat: Stat) -> bool:
    return (stat is Stat.CHAUVINISM) == ROLLS[matter][stat]


def chance_of_die(matter: Matter, stat: Stat, culture: Culture) -> int:
    """The odds in percent that one die passes, without propaganda."""
    return 100 - culture[stat] if _needs_high_roll(matter, stat) else culture[stat]


def chance(matter: Matter, *cultures: dict[Stat, int]) -> Decimal:
    """The odds in percent that every die passes, without propaganda."""
    odds = Decimal(100)
    for culture in cultures:
        for stat in ROLLS[matter]:
            odds *= Decimal(chance_of_die(matter, stat, culture)) / 100
    return odds


def culture_roll(
    turn: NovaTurn, faction: FactionId, matter: Matter, stat: Stat, partner: FactionId | None = None
) -> Roll:
    """Roll one die towards a matter, spending the propaganda on it.

    Dealings with a partner are public, and so is their die.
    """
    nation = turn.state.factions[faction]
    label = "/".join(filter(None, (matter, faction, partner, stat)))
    roll = turn.dice.roll(label, 100, public=partner is not None)
    own, in_all = _use_propaganda(turn, faction, matter, stat, partner)
    return roll_against(
        roll, nation.name, nation.culture, matter, stat, own_propaganda=own, secret_propaganda=in_all - own
    )


def roll_against(
    roll: Roll,
    people: str,
    culture: Culture,
    matter: Matter,
    stat: Stat,
    own_propaganda: Decimal | int = 0,
    secret_propaganda: Decimal | int = 0,
) -> Roll:
    """Judge a roll against a people's stat. Propaganda that is above 0 helps the matter."""
    passed, failed = _VERDICTS.get(matter, _OPINIONS)
    if _needs_high_roll(matter, stat):
        bands = (Band(failed, culture[stat]), Band(passed, passes=True))
        toward = 1
    else:
        bands = (Band(passed, culture[stat], passes=True), Band(failed))
        toward = -1
    return roll.judged(
        f"{people}'s {stat}",
        bands,
        {"your propaganda": toward * own_propaganda},
        secret_modifiers={"propaganda": toward * secret_propaganda},
    )


def _use_propaganda(
    turn: NovaTurn, faction: FactionId, matter: Matter, stat: Stat, partner: FactionId | None
) -> tuple[Decimal, Decimal]:
    """Spend the propaganda that waits for a roll.

    Returns the points that may be shown, which are a nation's own on a roll that only it sees, and the points in all.
    """
    world = turn.state
    waiting = []
    own = Decimal(0)
    points = Decimal(0)
    for campaign in world.campaigns:
        aimed_here = (campaign.nation, campaign.matter, campaign.stat) == (faction, matter, stat)
        if aimed_here and campaign.partner in (None, partner):
            points += campaign.points
            if partner is None and campaign.buyer == faction:
                own += campaign.points
            # Whether another nation had a surplus to roll for is its own secret.
            if partner is not None or campaign.buyer == faction:
                worth = signed(campaign.points)
                whose = turn.who(faction).whose
                text = f"Your propaganda, worth {worth}, was spent on {whose} {matter} roll."
                turn.tell(only(campaign.buyer), "propaganda-used", "Covert operations", text)
        else:
            waiting.append(campaign)
    world.campaigns = waiting
    cap = Decimal(world.house.propaganda_cap)
    return max(-cap, min(own, cap)), max(-cap, min(points, cap))
