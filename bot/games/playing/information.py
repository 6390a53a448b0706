"""What a player can look up about their own game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from bot.games.access import Player, Request, Visitor, query
from bot.games.playing import figures, maps
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.updates import read_again
from bot.games.replies.screens import OPTIONS_A_MENU, Menu, Screen, Tap
from bot.games.shared import applications, history, map_files
from bot.messages import Message, say
from bot.render.reports import Results
from rules.core.errors import Refused
from rules.core.wording.pages import Page
from rules.core.wording.words import pick

# Discord allows five rows, and one is for the way to the other names.
_NAMES_A_SCREEN = 4 * OPTIONS_A_MENU

_Show = Callable[[str], Request[Message]]


def _choose(typed: str | None, names: list[str], noun: str) -> str:
    """The name that was typed, or the first."""
    if not names:
        raise Refused(f"This game has no {noun} to show yet.")
    return pick(typed, {name: name for name in names}, noun) if typed else names[0]


def _with_the_others(message: Message, names: Sequence[str], noun: str, show: _Show) -> Message:
    """The message, with menus that lead to each of the names."""
    if not names:
        return message
    shown = names[:_NAMES_A_SCREEN]
    rest = names[_NAMES_A_SCREEN:]
    batches = [shown[start : start + OPTIONS_A_MENU] for start in range(0, len(shown), OPTIONS_A_MENU)]
    menus = [
        Menu(_span_of(batch) if len(batches) > 1 else f"Other {noun}s", [Tap(one, show(one)) for one in batch])
        for batch in batches
    ]
    more = [Tap(f"More {noun}s", _list_more(rest, noun, show))] if rest else []
    return Screen(message.page, files=message.files, picture=message.picture, menus=menus, taps=more)


def _span_of(names: Sequence[str]) -> str:
    return f"{names[0]} to {names[-1]}" if len(names) > 1 else names[0]


@query(Player)
def _list_more(player: Player, names: Sequence[str], noun: str, show: _Show) -> Message:
    return _with_the_others(say(f"More {noun}s:"), names, noun, show)


def _other_than(name: str, names: Iterable[str]) -> list[str]:
    return [other for other in names if other != name]


@query(Player)
def page_names(player: Player) -> list[str]:
    return list(player.campaign.rules.pages(player.view))


@query(Player)
def status(player: Player, typed: str | None) -> Message:
    pages = player.campaign.rules.pages(player.view)
    name = _choose(typed, list(pages), "page")
    page = pages[name](OrderSheet.of(player.campaign, player.faction).draft)
    if player.faction not in player.campaign.state.seats:
        page = replace(page, lead=f"{player.view.name} is out of the game.")
    message = Message(page)
    is_first_page = name == next(iter(pages))
    if is_first_page and (founding := applications.founding_application(player.campaign, player.faction)):
        message = applications.with_flag(message, founding)
    return _with_the_others(message, _other_than(name, pages), "page", status)


@query(Player)
def map_names(player: Player) -> list[str]:
    return maps.map_names(player.campaign.rules, player.view)


@query(Player)
def show_map(player: Player, typed: str | None) -> Message:
    rules = player.campaign.rules
    view = player.view
    names = maps.map_names(rules, view)
    name = _choose(maps.name_for_number(typed, rules, view), names, "map")
    picture = maps.map_called(name, rules, view, map_files.picture_of(player.campaign))
    return _with_the_others(Message(Page(picture.title), picture=picture), _other_than(name, names), "map", show_map)


@query(Player)
def chart_names(player: Player) -> list[str]:
    return list(player.campaign.rules.figures(player.view))


@query(Player)
def show_chart(player: Player, typed: str | None) -> Message:
    past = figures.past(player.campaign, player.faction)
    titles = list(past[max(past)]) if past else []
    title = _choose(typed, titles, "chart")
    message = Message(Page(title), picture=figures.chart(player.campaign.position, past, title))
    return _with_the_others(message, _other_than(title, titles), "chart", show_chart)


def _own_results(player: Player, turn: int | None) -> Results:
    results = history.results_of(player.campaign, turn)
    if player.faction not in results.state.factions:
        raise Refused(f"{player.view.name} did not exist in turn {results.number}.")
    return results


@query(Player)
def report(player: Player, turn: int | None) -> Message:
    """Show a faction's report on a turn, after its own part of that turn's update."""
    results = _own_results(player, turn)
    return Message(results.report(player.faction), preceded_by=read_again(player.campaign, results, player.faction))


@query(Player)
def whole_report(player: Player, turn: int) -> Message:
    """Show a faction's report alone, for the button under a brief one."""
    return Message(_own_results(player, turn).report(player.faction))


@query(Player)
def ledger(player: Player, turn: int | None) -> Message:
    return Message(_own_results(player, turn).ledger(player.faction))


@query(Visitor)
def news(visitor: Visitor, turn: int | None) -> Message:
    """Show a turn's gazette, after its public update."""
    results = history.results_of(visitor.campaign, turn)
    return Message(results.gazette(under_update=True), preceded_by=read_again(visitor.campaign, results, None))


@query(Visitor)
def whole_gazette(visitor: Visitor, turn: int) -> Message:
    """Show a turn's gazette alone, for the button under a brief one."""
    return Message(history.results_of(visitor.campaign, turn).gazette())
