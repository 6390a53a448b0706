"""A moderator's own game. Its scenario file is its rule book, which docs/rule-file.md describes."""

from dataclasses import replace
from functools import partial
from importlib.resources import files

from rules.core.contract.catalogue_rules import CatalogueRules
from rules.core.contract.map_rules import MapRules
from rules.core.contract.measures import BalanceMeasures
from rules.core.contract.moderating import OwnRules
from rules.core.contract.nations import NationRules
from rules.core.contract.ruleset import RuleSet
from rules.core.contract.upgrades import Added
from rules.homebrew import amendment, computer, figures, pages, warnings
from rules.homebrew.catalogue import browsing, gifts
from rules.homebrew.catalogue.sheet.revision import amend_catalogue
from rules.homebrew.catalogue.sheet.writing import write_catalogue
from rules.homebrew.columns import columns
from rules.homebrew.land import atlases, gazetteer, paintings, worded_effects
from rules.homebrew.mechanics import banking, blocs, claims, ending, land_claims
from rules.homebrew.mechanics.listing import MECHANICS, play_turn
from rules.homebrew.nations import applications
from rules.homebrew.nations.lifecycle import change_nations
from rules.homebrew.orders import order_kinds
from rules.homebrew.proofreading import doubts_about, proofread
from rules.homebrew.scenario import RuleFile, set_up, set_up_on_earth
from rules.homebrew.scope import date_of
from rules.homebrew.state import World
from rules.homebrew.topics import topics
from rules.homebrew.view import budget, view_of

STEPS = (play_turn,)

# What the first release stored has no map.
UPGRADES = (
    Added("house.map", None),
    Added("house.units", {}),
    Added("house.battles", {}),
    Added("house.purchases.*.place", False),
    Added("house.actions.*.place", False),
    Added("house.steps.*.place", False),
    Added("house.events.*.place", False),
    Added("house.claims.*.rivals", "dice"),
    Added("house.treaties.*.relation", None),
    Added("factions.*.colour", None),
    Added("atlas", ""),
    Added("places", {}),
    Added("journeys", []),
    Added("house.catalogue", None),
    Added("factions.*.building", []),
    Added("factions.*.sites", {}),
    Added("factions.*.ages", {}),
    Added("designs", {}),
    Added("house.stats.*.teachable", False),
    Added("house.map.stats.*.teachable", False),
    Added("house.treaties.*.senior", False),
    Added("house.treaties.*.most", None),
    Added("house.treaties.*.exclusive", True),
    Added("house.treaties.*.locked", False),
    Added("house.deals", {}),
    Added("house.blocs", {}),
    Added("deals", []),
    Added("blocs", {}),
    Added("motions", []),
    Added("factions.*.gifts", {}),
    Added("house.nations", {}),
    Added("house.actions.*.outcomes.*.nation", None),
    Added("house.purchases.*.nation", None),
    Added("house.steps.*.nation", None),
    Added("house.events.*.nation", None),
    Added("factions.*.joined", 0),
    Added("factions.*.for_moderators", False),
    Added("journeys.*.plan", ""),
    Added("house.purchases.*.then", []),
    Added("house.steps.*.then", []),
    Added("house.steps.*.once", None),
    Added("house.events.*.then", []),
    Added("house.events.*.once", None),
    Added("house.actions.*.outcomes.*.then", []),
    Added("house.actions.*.add", {}),
    Added("house.actions.*.set", {}),
    Added("house.actions.*.text", ""),
    Added("house.actions.*.news", ""),
    Added("house.actions.*.then", []),
    Added("house.actions.*.blanks", {}),
    Added("house.actions.*.form", ""),
    Added("house.actions.*.fixed", {}),
    Added("pending", []),
    Added("happened", {}),
    Added("house.actions.*.nation", None),
    Added("journeys.*.via", []),
    Added("factions.*.discounts", {}),
)

RULES = RuleSet(
    id="homebrew",
    title="Homebrew",
    summary="The moderator's own game, from one rule file of stats, prices, dice tables and treaties.",
    credit="Its rules are the moderator's.",
    state_type=World,
    upgrades=UPGRADES,
    revision=2,
    scenario_type=RuleFile,
    starter=files(__name__) / "starter.toml",
    set_up=set_up,
    own_orders=order_kinds,
    steps=STEPS,
    view=view_of,
    budget=budget,
    pages=pages.pages,
    warnings=warnings.warnings,
    figures=figures.figures,
    public_figures=figures.public_figures,
    nations_table=figures.nations_table,
    colours=figures.colours,
    standings=ending.standings,
    calendar=date_of,
    topics=topics,
    propose=computer.propose,
    play=computer.play,
    balance=BalanceMeasures(
        is_waste=lambda line: line.reason == banking.UNBANKED,
        is_conflict=lambda event: event.kind in ("targeted", "claim-contested", "battle"),
    ),
    assemblies=blocs.assemblies,
    columns=columns,
    own_rules=OwnRules(
        amendment.write_rules, amendment.amend, amendment.add_stat, lambda world: doubts_about(world.house)
    ),
    proofread=proofread,
    faults=claims.faults,
    nations=NationRules(
        change=partial(change_nations, MECHANICS),
        is_for_moderators=lambda world, faction: world.factions[faction].for_moderators,
        terms=applications.terms,
        ask=applications.ask,
        ministers=lambda world: world.house.nations.ministers,
        listed_in=applications.listed_in,
    ),
    paintings=paintings.paintings,
    catalogue=CatalogueRules(
        amend=amend_catalogue,
        write=write_catalogue,
        shelves=browsing.shelves,
        name_of=lambda view, key: view.own.rows[key].name,
        listing=lambda draft, key: browsing.listing(draft, key, order_kinds(draft.view.house)),
        read_effect=gifts.read_effect,
        make_effect=gifts.make_effect,
    ),
    map_rules=MapRules(
        atlas_of=atlases.atlas_of,
        picture_key=atlases.picture_key,
        amend=amendment.amend_map,
        cede=worded_effects.cede,
        read_effect=worded_effects.read_effect,
        make_effect=worded_effects.make_effect,
        overview=paintings.overview,
        facts=gazetteer.place_facts,
        claim=land_claims.claim_lines,
    ),
)

FREEFORM = replace(
    RULES,
    id="freeform",
    title="Freeform",
    summary="Orders in prose, dice, and stats that the moderator adds. It needs no rule file.",
    starter=files(__name__) / "freeform.toml",
)

REALMS = replace(
    RULES,
    id="realms",
    title="Realms",
    summary="Land, armies, fleets and battles, on a new continent each game or on a map of your own.",
    credit="Its rules are Turnkeeper's own.",
    starter=files(__name__) / "realms.toml",
)

REALMS_ON_EARTH = replace(
    REALMS,
    id="realms-earth",
    title="Realms on Earth",
    summary="Realms, on a map of the world.",
    credit="Its rules are Turnkeeper's own. Its coasts are from Natural Earth, which is in the public domain.",
    set_up=set_up_on_earth,
)
