"""What `/status` shows, page by page."""

from collections.abc import Callable
from functools import partial

from rules.core.wording.pages import Page
from rules.shiva.pages.economy import forecast_page, workings
from rules.shiva.pages.nation import stat_sheet
from rules.shiva.pages.world import diplomacy_page, foreign_stats_page, world_page
from rules.shiva.view import ShivaDraft, ShivaView


def pages(view: ShivaView) -> dict[str, Callable[[ShivaDraft], Page]]:
    own = {"nation": stat_sheet, "workings": workings, "forecast": forecast_page, "world": world_page}
    return {
        **own,
        "diplomacy": diplomacy_page,
        **{name: partial(foreign_stats_page, key) for key, name in view.others.items()},
    }
