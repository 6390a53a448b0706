"""Each turn's figures, kept as each faction knew them at the time, and the charts made of them."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from sqlalchemy import bindparam
from sqlmodel import col, select

from bot.games.campaign import Campaign
from bot.games.storage.positions import Position
from bot.render.pictures import Chart
from bot.store.tables import Figure
from rules.core.contract.ruleset import Figures
from rules.core.model import FactionId

PUBLIC = ""
_MOST_TURNS_CHARTED = 40
# It runs for every turn, and building a statement costs more than running it.
_IN_TURNS = (
    select(Figure.turn, Figure.charts)
    .where(Figure.game_id == bindparam("game"), Figure.faction == bindparam("faction"))
    .where(col(Figure.turn).in_(bindparam("turns")))
    .order_by(col(Figure.turn))
)

Charts = dict[str, dict[str, str]]
ByFaction = Mapping[FactionId, Charts]
Past = Mapping[int, Charts]
"""By turn."""


def _stored(figures: Figures) -> Charts:
    return {title: {line: str(value) for line, value in lines.items()} for title, lines in figures.items()}


def measure(position: Position) -> ByFaction:
    """Work out the figures that each faction, and the public, can chart in a state."""
    rules = position.rules
    state = position.state
    seats = {faction: _stored(rules.figures(position.view(faction))) for faction in state.seats}
    return {PUBLIC: _stored(rules.public_figures(state)), **seats}


def record(campaign: Campaign, figures: ByFaction) -> None:
    """Store the figures of the turn in hand, in place of any that it had."""
    game_id = campaign.game.id
    turn = campaign.state.turn
    for earlier in campaign.session.rows(Figure, game_id=game_id, turn=turn):
        campaign.session.remove(earlier)
    campaign.session.add_all(
        Figure(game_id=game_id, faction=faction, turn=turn, charts=charts)
        for faction, charts in figures.items()
        if charts
    )


def past(campaign: Campaign, faction: FactionId) -> Past:
    """A faction's stored figures.

    A long game gives only evenly spaced turns, so that a chart costs no more as it goes on.
    """
    latest = campaign.outline.turn
    turns = [min(latest, 1), *range(latest, 0, -(latest // _MOST_TURNS_CHARTED + 1))]
    rows = campaign.session.stored(_IN_TURNS, game=campaign.game.id, faction=faction, turns=turns)
    return {turn: dict(charts) for turn, charts in rows}


def chart(position: Position, history: Past, title: str) -> Chart:
    """Make a chart of the lines that it has today, back as far as each goes."""
    names = history[max(history)][title]
    known = {turn: charts.get(title, {}) for turn, charts in history.items()}
    lines = {name: {turn: Decimal(at[name]) for turn, at in known.items() if name in at} for name in names}
    state = position.state
    colours = {state.name_of(faction): colour for faction, colour in position.rules.colours(state).items()}
    return Chart(title, lines, colours=colours)


def public_chart(position: Position, history: Past) -> Chart | None:
    """The first of the public's charts, if there is one."""
    title = next(iter(history[max(history)]), None)
    return None if title is None else replace(chart(position, history, title), public=True)
