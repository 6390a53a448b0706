"""What will go wrong if the orders stay as they are."""

from rules.core.money import show_purse
from rules.homebrew.forecast import forecast_of
from rules.homebrew.view import HomebrewDraft


def warnings(draft: HomebrewDraft) -> list[str]:
    forecast = forecast_of(draft)
    found = [f"You cannot bank {show_purse(forecast.unbanked)}: spend it or lose it."] if forecast.unbanked else []
    debts = {money: -left for money in draft.budget if (left := forecast.position.nation.balance(money)) < 0}
    if debts:
        found.append(f"You will end the turn {show_purse(debts)} in debt.")
    if forecast.disbanded:
        found.append(f"You cannot pay the upkeep of {forecast.disbanded}, and will lose them.")
    return found + forecast.warnings
