"""What will go wrong if the orders stay as they are."""

from rules.core.money import show_purse
from rules.homebrew.forecast import forecast
from rules.homebrew.view import HomebrewDraft


def warnings(draft: HomebrewDraft) -> list[str]:
    coming = forecast(draft)
    found = [f"You cannot bank {show_purse(coming.unbanked)}: spend it or lose it."] if coming.unbanked else []
    debts = {money: -left for money in draft.budget if (left := coming.position.nation.balance(money)) < 0}
    if debts:
        found.append(f"You will end the turn {show_purse(debts)} in debt.")
    if coming.disbanded:
        found.append(f"You cannot pay the upkeep of {coming.disbanded}, and will lose them.")
    return found + coming.warnings
