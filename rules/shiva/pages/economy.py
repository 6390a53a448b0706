"""The pages on how a nation's stats are reached, and what next turn will bring."""

from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, itemised, percent, signed
from rules.shiva import accounts
from rules.shiva.accounts import Terms, total
from rules.shiva.forecast import forecast
from rules.shiva.house import ep
from rules.shiva.mechanics.growth import discovery_chance
from rules.shiva.mechanics.unrest import unrest_chance
from rules.shiva.terms import Stat
from rules.shiva.view import ShivaDraft


def _terms(terms: Terms) -> str:
    return ", ".join(itemised(terms))


def _sum(label: str, terms: Terms) -> Line:
    return Line(str(total(terms)), label, _terms(terms))


def workings(draft: ShivaDraft) -> Page:
    """The page that shows how each derived stat is reached."""
    view = draft.view
    nation = view.nation
    house = view.house
    confidence = accounts.confidence(nation)
    control = nation.stats[Stat.CONTROL]
    domestic = accounts.domestic(nation, house)
    centres = domestic - accounts.home_production(nation, house)
    production = (
        f"(Population {nation.population} + Confidence {total(confidence)} − Control {control}) ÷ "
        f"{house.domestic_divisor}, rounded"
    )
    if centres:
        production += f", plus {centres} for economic centres"
    contacts = (
        f"1 for each {house.output_per_trade}, or part of it, of the {view.contacted_output} that others produce in "
        f"{count(len(view.markets), 'known region')}; at most your domestic economy"
    )
    trade = accounts.trade(nation, house, view.contacted_output)
    freedom = f"(Freedom {nation.stats[Stat.FREEDOM]} − Control {control}) ÷ {house.freedom_divisor}, fractions dropped"
    growth = f"{house.base_growth} + Agriculture + Infrastructure"
    economy = [
        _sum("Economy", nation.income),
        Line(str(domestic), "Domestic economy", production),
        _sum("Trade", trade),
        Line(str(trade["Contacts"]), "Contacts", contacts),
        Line(str(accounts.net_freedom(nation, house)), "Net freedom", freedom),
        _sum("Upkeep", accounts.upkeep(nation, house)),
    ]
    people = [
        _sum("National Confidence", confidence),
        _sum("Culture", accounts.culture(nation, house)),
        Line(f"{accounts.growth(nation, house)} points a turn", "Growth", growth),
        Line(
            f"{percent(discovery_chance(nation, house))} a turn", "Discoveries", "They need more Freedom than Control"
        ),
    ]
    if house.ranked_by_renown:
        people.append(_sum("Renown a turn", accounts.renown_from_stats(nation, house, view.contacted_output)))
    return Page(
        f"How the stats of {view.name} are reached", "", [Section("Economy", economy), Section("People", people)]
    )


def forecast_page(draft: ShivaDraft) -> Page:
    view = draft.view
    ahead = forecast(draft)
    income = total(ahead.income)
    chance = unrest_chance(ahead.unrest, view.house)
    lines = [Line(signed(amount), name) for name, amount in ahead.income.items()]
    return Page(
        f"{view.name} in {view.house.date_of(view.turn + 1)}",
        f"Under your orders so far, next turn's income is {ep(income)} (now {ep(total(view.nation.income))}). "
        f"With {ep(ahead.banked)} banked you would have {ep(income + ahead.banked)} to spend.",
        [
            Section("Income", lines),
            Section(
                "As the turn ends", [*ahead.changes, Line(percent(chance), "Chance of unrest", _terms(ahead.unrest))]
            ),
            Section("", [Line(note="Voyages, battles, events and the markets' rise and fall are not counted.")]),
        ],
    )
