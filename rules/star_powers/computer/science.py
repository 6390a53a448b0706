"""What to research, and when to stop."""

from rules.star_powers import accounts
from rules.star_powers.computer.judgment import Ambition, ambition, turns_left
from rules.star_powers.terms import Tech
from rules.star_powers.view import StarView

_GROWTH = (
    (Tech.MEDICINE, 1),
    (Tech.INDUSTRY, 2),
    (Tech.MEDICINE, 2),
    (Tech.INDUSTRY, 3),
    (Tech.TERRAFORMING, 3),
    (Tech.MEDICINE, 3),
    (Tech.INTERSTELLAR, 2),
    (Tech.INDUSTRY, 4),
    (Tech.INTERPLANETARY, 3),
    (Tech.MEDICINE, 4),
)
"""The levels that make a power grow, the most useful first."""
_TURNS_TO_REPAY = 15


def next_field(view: StarView) -> Tech | None:
    """The technology to research next, or None if the money earns more in public works."""
    power = view.power
    house = view.house
    cheapest = min(Tech, key=power.level)
    if power.level(cheapest) >= house.highest_level:
        return None
    if power.tech_total + 1 >= house.winning_tech:
        return cheapest if _prize_would_win(view, turns_to_spare=2) else None
    for tech, level in _GROWTH:
        if power.level(tech) < min(level, house.highest_level) and turns_left(view) > _TURNS_TO_REPAY:
            return tech
    if ambition(view) is Ambition.SCHOLAR and _prize_would_win(view, turns_to_spare=0):
        return cheapest
    earns = house.vp_per_level * house.works_per_vp * turns_left(view)
    return cheapest if earns > accounts.research_price(power.level(cheapest) + 1, house) else None


def _prize_would_win(view: StarView, turns_to_spare: int) -> bool:
    """Whether the prize for ending the game would put it ahead, even if the leader scored for that many more turns."""
    census = view.census
    if census is None or view.power.vp >= census.leading_vp:
        return True
    return view.power.vp + view.house.winning_tech_vp > census.leading_vp + turns_to_spare * census.leading_gain
