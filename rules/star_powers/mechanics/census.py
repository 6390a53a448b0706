"""What the whole galaxy learns of the race and of its wars, with no power or world named."""

from rules.core.turns.events import Weight, everyone
from rules.core.wording.prose import count, number
from rules.star_powers.round import Round
from rules.star_powers.state import Census, Galaxy

_MILESTONES = (50, 75, 90)
"""Percentages of the way to an ending."""


def publish_census(round_: Round) -> None:
    """Tell everyone the leading scores and technology, and how much war and villainy there is."""
    galaxy = round_.galaxy
    if not round_.house.public_census:
        galaxy.census = None
        return
    before = galaxy.census or Census()
    census = _count(galaxy, before)
    galaxy.census = census
    _tell(round_, "census", f"{race_for_points(census)} {race_for_technology(census, round_.house.winning_tech)}")
    _tell_milestones(round_, before, census)
    _tell_of_war(round_)
    if census.villains != before.villains:
        news = f"The galaxy now has {count(census.villains, 'villain')}."
        _tell(round_, "villains", news if census.villains else "No power is a villain any longer.", Weight.NOTABLE)


def race_for_points(census: Census) -> str:
    """A sentence on the two highest scores."""
    return f"The leading power has {number(census.leading_vp)} VP, and the next {number(census.second_vp)}."


def race_for_technology(census: Census, winning_tech: int) -> str:
    """A sentence on how near the most advanced power is to ending the game."""
    return f"The most advanced power has {census.most_tech} of the {winning_tech} levels that end the game."


def _count(galaxy: Galaxy, before: Census) -> Census:
    powers = galaxy.factions.values()
    leading, second, *_ = sorted((power.vp for power in powers), reverse=True)
    return Census(
        leading_vp=leading,
        second_vp=second,
        leading_gain=leading - before.leading_vp,
        most_tech=max(power.tech_total for power in powers),
        villains=sum(power.villain for power in powers if power.active),
    )


def _tell_milestones(round_: Round, before: Census, census: Census) -> None:
    house = round_.house
    races = {
        f"{number(house.winning_vp)} VP": (before.leading_vp, census.leading_vp, house.winning_vp),
        f"{house.winning_tech} levels of technology": (before.most_tech, census.most_tech, house.winning_tech),
    }
    for goal, (was, now, needed) in races.items():
        passed = [share for share in _MILESTONES if was * 100 < share * needed <= now * 100]
        if passed and now < needed:
            _tell(round_, "milestone", f"A power is {passed[-1]}% of the way to {goal}.", Weight.NOTABLE)


def _tell_of_war(round_: Round) -> None:
    if round_.battlefields:
        news = f"Astronomers saw the flashes of war at {count(len(round_.battlefields), 'star')}."
        _tell(round_, "distant-war", news)
    if round_.captured:
        _tell(
            round_,
            "distant-capture",
            f"Word has come that {count(len(round_.captured), 'world')} fell to conquest.",
            Weight.NOTABLE,
        )


def _tell(round_: Round, kind: str, news: str, weight: Weight = Weight.ROUTINE) -> None:
    round_.turn.tell(everyone(), kind, "Across the galaxy", news, weight=weight)
