"""What the end of the turn will bring a faction if its orders go through and nobody interferes."""

from rules.homebrew.mechanics.listing import phases_of
from rules.homebrew.plan import preview_scope
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.view import HomebrewDraft


def forecast_of(draft: HomebrewDraft) -> Forecast:
    """Work out the turn's end for a faction. It follows the turn's own order, with the same sums."""
    planned = preview_scope(draft)
    forecast = Forecast(planned.own.on_a_copy(), planned.work)
    for currency, left in draft.left.items():
        forecast.position.nation.funds[currency.id] = left
    if draft.view.own.nation.active:
        for phase in phases_of(draft.view.house):
            phase.foresee(draft, forecast)
    return forecast
