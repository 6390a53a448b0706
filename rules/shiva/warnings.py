"""What will go wrong if the orders stay as they are."""

from rules.core.wording.prose import indefinite, percent
from rules.shiva.accounts import total
from rules.shiva.forecast import forecast
from rules.shiva.house import ep
from rules.shiva.mechanics.deployment import Hire
from rules.shiva.mechanics.unrest import unrest_chance
from rules.shiva.plan import Plan
from rules.shiva.view import ShivaDraft


def warnings(draft: ShivaDraft) -> list[str]:
    view = draft.view
    house = view.house
    ahead = forecast(draft)
    plan = draft.projected(Plan)
    found = []
    is_last_turn = not house.lasts_until(view.turn + 1)
    if is_last_turn and ahead.banked > 0:
        found.append(f"This is the last turn, and {ep(ahead.banked + ahead.wasted)} is unspent.")
    elif ahead.wasted:
        found.append(
            f"The bank holds only {ep(house.bank_cap)}, so {ep(ahead.wasted)} will be lost unless you spend it."
        )
    if found and house.ranked_by_renown:
        found[0] += " `patronise the arts` would turn it into Renown."
    if total(ahead.earned) < 0:
        found.append("Next turn's income will not cover your upkeep, and troops will desert.")
    chance = unrest_chance(ahead.unrest, house)
    if house.unrest_per_grievance > 0 and chance >= 2 * house.unrest_per_grievance:
        found.append(f"There is {indefinite(percent(chance))} chance of unrest. `/status forecast` shows why.")
    if plan.unplaced_centres:
        found.append("A city will be picked for your new economic centre unless you order `economic centre in <city>`.")
    if view.wars and not plan.nation.army.size and not view.nation.contingency:
        found.append("You are at war, and no division stays to defend your home.")
    if draft.earlier(Hire) and not view.wars and not plan.attacked:
        found.append("Your hired troops leave as the turn ends, and have no attack to make.")
    return found
