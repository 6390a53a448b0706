"""The pages on the known world and its other nations."""

from collections.abc import Iterator

from rules.core.model import FactionId
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, listed, percent
from rules.shiva import accounts
from rules.shiva.geography import uncharted, unexplored_overland
from rules.shiva.house import ep
from rules.shiva.state import CityOrLand
from rules.shiva.terms import Region
from rules.shiva.view import ShivaDraft, ShivaView


def _standing_of(view: ShivaView, land: CityOrLand) -> str:
    """What a land is to this nation, or nothing if it is open to anyone."""
    if land.owner == view.faction:
        return "your colony" if land.colony else "yours"
    facts = []
    if land.owner:
        facts.append(view.name_of(land.owner))
    if land.id in view.nation.posts:
        facts.append("your post")
    return ", ".join(facts)


def world_page(draft: ShivaDraft) -> Page:
    view = draft.view
    house = view.house
    onward = {"By sea": uncharted(view.nation, house), "Overland": unexplored_overland(view.nation, house)}
    return Page(
        f"The world as {view.name} knows it",
        f"The world economy stands at {ep(view.world_economy)}.",
        [
            *(Section(region, _region_lines(view, region)) for region in view.markets),
            Section("Within reach", [Line(listed(regions), way) for way, regions in onward.items() if regions]),
        ],
    )


def _region_lines(view: ShivaView, region: Region) -> list[str | Line]:
    market = view.markets[region]
    house = view.house
    lands = ((land.label, _standing_of(view, land)) for land in view.lands.values() if land.region is region)
    if region is Region.EUR:
        label = "Free cities"
        strength = ""
    else:
        label = "Grey lands" if house.regions[region].grey else "Native states"
        strength = f"Natives fight at strength {house.natives(region)}."
    lines: list[str | Line] = [
        Line(f"{ep(accounts.output(region, market, house))} ({percent(market.percent)} of its best)", "Output"),
        Line(", ".join(f"{name} ({whose})" if whose else name for name, whose in lands), label, strength),
    ]
    residents = [view.name_of(key) for key in market.residents if key == view.faction or key in view.others]
    if residents:
        lines.append(Line(listed(residents), "Nations"))
    return lines


def _charters(view: ShivaView) -> Iterator[Line]:
    for key, post in view.nation.posts.items():
        if not post.chartered:
            continue
        host = view.place(key).owner
        if host and host != view.faction:
            yield Line(f"yours, by leave of {view.name_of(host)}", post.name)
    for key, guests in sorted(view.charters_granted.items()):
        if key in view.places:
            yield Line(f"granted to {listed(map(view.name_of, guests))}", view.place(key).name)


def diplomacy_page(draft: ShivaDraft) -> Page:
    view = draft.view
    wars = [
        Line(f"since {view.house.date_of(war.since)}, {count(sum(war.battles.values()), 'battle')}", view.others[enemy])
        for enemy, war in view.wars.items()
    ]
    homes = {region: [view.others[key] for key, one in view.foreign.items() if one.home is region] for region in Region}
    others = [Line(listed(names), region) for region, names in homes.items() if names]
    peace = "" if wars else "You are at peace. "
    return Page(
        f"The relations of {view.name}",
        f"{peace}`/diplomacy propose` asks for peace, trading posts, charters, colonies and maps.",
        [
            Section("At war", wars),
            Section("Charters for trade centres", list(_charters(view))),
            Section("The nations, by home", others),
        ],
    )


def foreign_stats_page(other: FactionId, draft: ShivaDraft) -> Page:
    """The page of another nation's published stats."""
    view = draft.view
    published = view.foreign[other]
    key_stats = {
        "Population": str(published.population),
        "Economy": ep(published.economy),
        "Culture": str(published.culture),
        "National Confidence": str(published.confidence),
    }
    if view.house.ranked_by_renown:
        key_stats["Renown"] = str(published.renown)
    forces = {"Army": count(published.divisions, "division"), "Navy": count(published.squadrons, "squadron")}
    forces |= {stat: view.house.ladders[stat].show(level) for stat, level in published.forces.items()}
    reach = {
        "Home": published.home,
        "Faith": published.faith,
        "Cities": ", ".join(
            f"{city.name} (capital)" if key == published.capital else city.name
            for key, city in published.cities.items()
        ),
        "Voyages": ", ".join(published.voyages),
        "Overland routes": ", ".join(published.overland_routes),
        "Lands that you know of": ", ".join(land.label for land in view.lands.values() if land.owner == other),
    }
    parts = {"": key_stats, "Forces": forces, "At home and abroad": reach}
    return Page(
        view.others[other],
        f"{published.motto} It is at war with you.".strip() if other in view.wars else published.motto,
        [Section(title, [Line(text, label) for label, text in part.items() if text]) for title, part in parts.items()],
    )
