"""The pages on a nation's budget, cities and treaties."""

from collections.abc import Iterator
from decimal import Decimal

from rules.core.model import FactionId
from rules.core.state import SETUP_TURN
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, listed, number, percent, sentence
from rules.nova_terra.accounts import occupied_yields
from rules.nova_terra.dockyard import yards_of
from rules.nova_terra.forces import garrison_at, garrison_needed
from rules.nova_terra.house import DOLLARS, NovaHouse, dollars, share
from rules.nova_terra.mechanics.propaganda import PropagandaSide
from rules.nova_terra.mechanics.taxation import Tax
from rules.nova_terra.pages.navy import queue_lines
from rules.nova_terra.score import score_parts
from rules.nova_terra.state import City, CityEntry, Culture, PropagandaCampaign, Relation
from rules.nova_terra.terms import Stat
from rules.nova_terra.view import NovaDraft, NovaView


def nation_page(draft: NovaDraft) -> Page:
    view = draft.view
    nation = view.nation
    cities = [city_line(city, str(nation.harbours.get(key, "")), view.house) for key, city in nation.cities.items()]
    lost = [
        Line(f"occupied by {view.others[other]}", city.name)
        for other, entry in view.foreign.items()
        for city in entry.held.values()
        if city.owner == view.faction
    ]
    campaigns = [_campaign_line(view, campaign) for campaign in view.campaigns]
    left = f"You have {dollars(draft.left[DOLLARS])} left to spend this turn."
    return Page(
        view.name,
        "This is your nation unless you change it before the start." if view.turn == SETUP_TURN else left,
        [
            Section("Budget", list(_budget_lines(draft))),
            Section("Score", list(_score_lines(view))),
            Section("Forces", [_forces_line(view)]),
            Section("In the yards", [line for place in yards_of(nation) for line in queue_lines(draft, place)]),
            Section("Cities", [*cities, *lost]),
            Section("Cities that you occupy", list(_occupation_lines(view))),
            Section("People", people_lines(nation.culture, nation.motto)),
            Section("Propaganda waiting for its roll", campaigns),
        ],
    )


def _campaign_line(view: NovaView, campaign: PropagandaCampaign) -> str:
    side = PropagandaSide.FOR if campaign.points > 0 else PropagandaSide.AGAINST
    return f"{count(abs(campaign.points), 'point')} {side} {campaign.matter} in {view.name_of(campaign.nation)}."


def _budget_lines(draft: NovaDraft) -> Iterator[str | Line]:
    view = draft.view
    nation = view.nation
    rate = next((order.rate for order in draft.earlier(Tax)), nation.tax)
    trade = f", of which {dollars(sum(view.trade.values()))} is trade" if view.trade else ""
    yield Line(f"{dollars(view.economy)}{trade}", "Economy")
    scrap = f", and {dollars(nation.scrap_due)} due for scrap" if nation.scrap_due else ""
    yield Line(f"{dollars(nation.balance(DOLLARS))}{scrap}", "Treasury")
    yield Line(f"{percent(rate)}, raising {dollars(share(rate, view.economy))} this turn", "Tax")
    if due := {item: amount for item, amount in view.commitments.items() if amount}:
        items = ", ".join(f"{item.lower()} {dollars(amount)}" for item, amount in due.items())
        yield Line(dollars(sum(due.values())), "Committed", sentence(items))
    if not view.steel:
        yield "You have no steel: build a Steelworks, or trade with a nation that has one."


def _score_lines(view: NovaView) -> Iterator[Line]:
    if not view.house.final_year:
        return
    puppets = (
        view.foreign[other] for other, one in view.relations.items() if one.partnered and view.foreign[other].npc
    )
    parts = score_parts(view.nation, view.economy, sum((one.output for one in puppets), Decimal(0)), view.house)
    items = ", ".join(f"{part} {number(points)}" for part, points in parts.items() if points)
    yield Line(number(sum(parts.values())), f"To be judged after turn {view.house.last_turn}", sentence(items))


def _forces_line(view: NovaView) -> Line:
    ships = [ship for ship in view.nation.ships.values() if not ship.unfinished]
    damaged = sum(ship.condition < 100 for ship in ships)
    marines = count(sum(force.size for force in view.nation.forces.values()), "company")
    fleet = count(len(ships), "ship")
    if damaged:
        fleet += f" ({damaged} damaged)"
    text = f"{fleet} and {marines} of marines."
    return Line(text, note="`/status fleet` lists them, and `/status designs` what you can build.")


def _occupation_lines(view: NovaView) -> Iterator[Line]:
    yields = occupied_yields(view.nation, view.house)
    for key, city in view.nation.held.items():
        if city.partner_turns is None:
            hold = f"garrison {garrison_at(view.nation, key)} of {garrison_needed(city.output, view.house)}"
        else:
            hold = f"your partner for {count(city.partner_turns, 'turn')}"
        text = f"yields {dollars(yields[key])} of its {dollars(city.output)}, {hold}"
        yield Line(text, city.name, _culture_line(city.culture))


def city_line(city: City | CityEntry, harbour: str, house: NovaHouse) -> Line:
    details = [dollars(city.output)]
    if harbour:
        details.append(harbour)
    if city.industry:
        dormant = " (dormant)" if city.output < house.industry_output else ""
        making = f" for {listed(city.calibres)}" if city.calibres else ""
        details.append(f"{city.industry}{dormant}{making}")
    if city.export:
        details.append(f"exports {city.export}")
    return Line(", ".join(details), city.name)


def people_lines(culture: Culture, motto: str) -> list[str | Line]:
    lines: list[str | Line] = [_culture_line(culture)]
    if motto:
        lines.append(Line(quote=motto))
    return lines


def _culture_line(culture: Culture) -> str:
    return sentence(listed(f"{stat} {culture[stat]}" for stat in Stat))


def frontier_page(draft: NovaDraft) -> Page:
    sites = [
        Line(f"{site.terraformed_km2} km² terraformed" if site.terraformed_km2 else "wild", site.name)
        for site in draft.view.sites.values()
    ]
    return Page(
        "The frontier", "Sites on the land. `explore` finds more, and `terraform` tames them.", [Section("", sites)]
    )


def diplomacy_page(draft: NovaDraft) -> Page:
    view = draft.view
    dealings = {other: relation for other, relation in view.relations.items() if relation.war or relation.embassy}
    lines = [Line(str(one), view.others[other], _treaty_notes(view, other, one)) for other, one in dealings.items()]
    strangers = sorted((name, view.foreign[other].npc) for other, name in view.others.items() if other not in dealings)
    powers = listed(name for name, is_minor in strangers if not is_minor)
    minors = listed(name for name, is_minor in strangers if is_minor)
    informal = [Line(names, label) for label, names in (("Powers", powers), ("Minor nations", minors)) if names]
    return Page(
        f"{view.name}'s relations",
        "" if dealings else "You have no embassies yet. Every other treaty needs one: `/diplomacy propose`.",
        [Section("", lines), Section("Informal", informal)],
    )


def _treaty_notes(view: NovaView, other: FactionId, relation: Relation) -> str:
    notes = []
    if other in view.trade:
        notes.append(f"trade adds {dollars(view.trade[other])}")
    elif (trade := relation.trade) and not trade.embargoed:
        notes.append(f"trade starts in turn {trade.first_turn}" if trade.first_turn else "trade waits for its fees")
    if relation.pact and relation.pact.last_turn:
        notes.append(f"the pact ends with turn {relation.pact.last_turn}")
    if relation.partnership:
        notes.append(f"partners for {count(relation.partnership.turns, 'turn')}")
    return sentence(listed(notes)) if notes else ""
