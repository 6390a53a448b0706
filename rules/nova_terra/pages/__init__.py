"""What `/status` shows, page by page."""

from collections.abc import Callable
from functools import partial

from rules.core.wording.pages import Page
from rules.nova_terra.pages import navy, statecraft
from rules.nova_terra.pages.encyclopedia import encyclopedia
from rules.nova_terra.view import NovaDraft, NovaView


def pages(view: NovaView) -> dict[str, Callable[[NovaDraft], Page]]:
    own: dict[str, Callable[[NovaDraft], Page]] = {
        "nation": statecraft.nation_page,
        "fleet": navy.fleet_page,
        "yards": navy.yards_page,
        "designs": navy.designs_page,
        "diplomacy": statecraft.diplomacy_page,
        "frontier": statecraft.frontier_page,
    }
    return own | {name: partial(encyclopedia, other) for other, name in view.others.items() if name not in own}
