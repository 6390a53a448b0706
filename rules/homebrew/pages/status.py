"""What `/status` shows, page by page."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.money import show_purse
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import listed, number, sentence
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.forecast import forecast_of
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.house.stats import Visible
from rules.homebrew.mechanics.claims import free_places
from rules.homebrew.mechanics.delayed import pending_lines
from rules.homebrew.mechanics.listing import MECHANICS
from rules.homebrew.mechanics.purchases.orders import Buy, require_available, unit_price
from rules.homebrew.orders import order_kinds
from rules.homebrew.pages.stat_sheet import progress_of, value_of, write_project
from rules.homebrew.plan import preview_scope
from rules.homebrew.state.world import TreatyTie
from rules.homebrew.view import HomebrewDraft, HomebrewView


def pages(view: HomebrewView) -> dict[str, Callable[[HomebrewDraft], Page]]:
    """The pages of `/status` that a faction has, by name."""
    prices = {"prices": prices_page} if view.house.purchases or view.house.units or view.taken else {}
    own = {name: page for mechanic in MECHANICS for name, page in mechanic.pages(view).items()}
    entries = {name: partial(foreign_page, other) for other, name in view.others.items()}
    return {"nation": nation_page, **own, **prices, "diplomacy": diplomacy_page, **entries}


def _stat_lines(position: FactionPosition, clearance: Visible) -> Iterator[Line]:
    for key, stat in position.book.stats.items():
        if not stat.visible.seen_at(clearance):
            continue
        value = value_of(position, key)
        if not isinstance(value, str):
            value = stat.show(value) if stat.unit else number(value)
        if value:
            yield Line(value, stat.name)


def nation_page(draft: HomebrewDraft) -> Page:
    view = draft.view
    book = draft.view.house
    own = draft.view.own
    stats = Section("Stats", list(_stat_lines(own, Visible.PRIVATE)))
    if not own.nation.active:
        return Page(view.name, "It is out of the game.", [stats])
    under_way = [
        f"{book.purchases[key].name} ({progress_of(own, key)})" for key, paid in own.nation.paid.items() if paid
    ]
    projects = own.nation.projects.values()
    finished = [project.name for project in projects if project.finished]
    under_way += [write_project(book, project) for project in projects if not project.finished]
    return Page(
        view.name,
        f"You have {show_purse(draft.left)} left to spend this turn." if draft.left else "",
        [
            stats,
            Section("Under way", under_way),
            Section("Still to come", list(pending_lines(draft))),
            Section("Finished", [listed(finished)] if finished else []),
            Section("If your orders go through", list(_forecast_lines(draft))),
        ],
    )


def _forecast_lines(draft: HomebrewDraft) -> Iterator[Line]:
    forecast = forecast_of(draft)
    if forecast.unbanked:
        yield Line(f"{show_purse(forecast.unbanked)} lost", "Not banked")
    yield from (Line(effect, cause) for cause, effect in forecast.lines)
    if draft.budget and (forecast.lines or forecast.unbanked):
        purse = {currency: forecast.position.nation.balance(currency) for currency in draft.budget}
        yield Line(show_purse(purse), "Next turn")


def prices_page(draft: HomebrewDraft) -> Page:
    view = draft.view
    scope = preview_scope(draft)
    lines = []
    for kind in order_kinds(view.house):
        if not issubclass(kind, Buy):
            continue
        purchase = kind.rule
        try:
            kind.model_construct().locate(scope)
            require_available(scope, kind.key, purchase)
            price = scope.price(purchase.price) if purchase.instalments else unit_price(scope, purchase)
            terms = [show_purse(price) or "free"]
            if purchase.place:
                terms[0] += f" in {scope.own.map.name(scope.place)}"
            if purchase.instalments:
                terms.append("in instalments")
            if purchase.approval:
                terms.append("with a reason")
            lines.append(Line(", ".join(terms), purchase.name))
        except (Refused, FormulaError) as obstacle:
            why = str(obstacle) if isinstance(obstacle, Refused) else sentence(f"a formula {obstacle}")
            lines.append(Line("not now", purchase.name, note=why))
    free = {view.house.stats[stat].name: list(free_places(view, stat).values()) for stat in view.taken}
    places = [Section(f"Unclaimed: {name}", [listed(names)]) for name, names in free.items() if names]
    return Page("Prices", "For the next of each, after the orders that you have given.", [Section("", lines), *places])


def _tie_line(position: FactionPosition, tie: TreatyTie, other: str) -> str:
    rule = position.book.treaties[tie.treaty]
    link = "with"
    if rule.senior:
        link = "over" if tie.made_it else "under"
    elif rule.one_sided:
        link = "against" if tie.made_it else "imposed by"
    until = f", to the end of turn {tie.last_turn}" if tie.last_turn else ""
    name = f"{rule.name}:" if rule.senior else rule.name
    secrecy = ", in secret" if rule.secret else ""
    return f"{name} {link} {other}{until}{secrecy}."


def diplomacy_page(draft: HomebrewDraft) -> Page:
    view = draft.view
    lines = [_tie_line(view.own, tie, view.others[tie.other]) for tie in view.own.ties]
    more = [section for mechanic in MECHANICS for section in mechanic.relations(draft)]
    return Page("Diplomacy", "" if lines else "You have no treaties.", [Section("In force", lines), *more])


def foreign_page(other: FactionId, draft: HomebrewDraft) -> Page:
    """What is public of another faction."""
    view = draft.view
    position = draft.view.foreign[other]
    stats = list(_stat_lines(position, Visible.PUBLIC))
    ties = [_tie_line(position, tie, view.name_of(tie.other)) for tie in position.ties]
    lead = "" if stats or ties else "Nothing about it is public."
    return Page(view.others[other], lead, [Section("Stats", stats), Section("Treaties", ties)])
