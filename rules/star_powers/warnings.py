"""What will go wrong if the orders stay as they are."""

from rules.core.wording.prose import signed
from rules.star_powers import accounts
from rules.star_powers.forecast import running_costs, surplus
from rules.star_powers.house import TREASURY, tp
from rules.star_powers.mechanics.alliances import sought_allies
from rules.star_powers.mechanics.attacks import CeaseFire, attack_warning, standing_attacks
from rules.star_powers.mechanics.homeworlds import NameHomeworld
from rules.star_powers.plan import Plan
from rules.star_powers.terms import Mood, UnitKind
from rules.star_powers.view import StarDraft
from rules.star_powers.wording import ship_names


def warnings(draft: StarDraft) -> list[str]:
    view = draft.view
    power = view.power
    house = view.house
    found = []
    needed = accounts.works_for(Mood.CONTENT, view.population, house)
    if needed > draft.projected(Plan).payments.works:
        found.append(
            f"Your people will be unhappy: {signed(house.unhappy_reputation)} reputation, and worlds may revolt. "
            f"`public works {needed}` contents them."
        )
    closing = draft.left[TREASURY] + surplus(draft) - sum(running_costs(view).values())
    if closing < 0:
        found.append(f"You may end the turn about {tp(-closing)} in debt, and debt cancels builds.")
    if house.borrowing_vp and min(power.treasury, 0) - closing >= house.works_per_vp:
        found.append(f"Each {tp(house.works_per_vp)} of new debt costs {house.borrowing_vp} VP, and reputation.")
    if occupation := accounts.occupation_cost(view.worlds.values(), house):
        found.append(
            f"Holding worlds by force costs you {occupation} reputation a turn, and you have {power.reputation}."
        )
    moved = draft.projected(Plan).moved
    scouts = [key for key, one in power.ships.items() if one.kind is UnitKind.SCOUT and not (one.voyage or one.route)]
    idle = set(scouts) - moved
    if idle and len(power.sightings) < len(view.stars):
        found.append(f"There are uncharted stars, and no orders for {ship_names(idle)}.")
    ceased = {order.world for order in draft.earlier(CeaseFire)}
    for attack, line in zip(power.attacks, standing_attacks(view), strict=True):
        if None in ceased or attack.world in ceased:  # A cease-fire that names no world is for all of them.
            continue
        if warning := attack_warning(attack, view):
            found.append(f"{line} {warning}")
    if view.worlds and not power.homeworld and not draft.earlier(NameHomeworld):
        found.append("You have no homeworld, so any world can revolt. You may name one with `homeworld`.")
    suitors = [name for other, name in view.others.items() if view.courted_by(other)]
    if suitors and not sought_allies(draft):
        found.append(f"{suitors[0]} sought an alliance last turn. `ally with {suitors[0]}` would agree to it.")
    return found
