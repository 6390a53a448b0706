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
from rules.homebrew import computer
from rules.homebrew.atlases import loading
from rules.homebrew.editing import amendment, applications, item_effects, map_effects
from rules.homebrew.editing.catalogue import amend_catalogue
from rules.homebrew.engine.scope import date_of
from rules.homebrew.mechanics import banking, claims, ending, land_claims
from rules.homebrew.mechanics.blocs import mechanic as blocs
from rules.homebrew.mechanics.catalogue import browsing
from rules.homebrew.mechanics.catalogue.spreadsheet.writing import write_catalogue
from rules.homebrew.mechanics.listing import MECHANICS, play_turn
from rules.homebrew.mechanics.nations.lifecycle import change_nations
from rules.homebrew.orders import order_kinds
from rules.homebrew.pages import figures, maps, place_notes, status, warnings
from rules.homebrew.pages.stat_sheet import columns
from rules.homebrew.pages.topics import topics
from rules.homebrew.proofreading import doubts_about, proofread
from rules.homebrew.scenario import RuleFile, set_up, set_up_on_earth
from rules.homebrew.state.world import World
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
    pages=status.pages,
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
    paintings=maps.paintings,
    catalogue=CatalogueRules(
        amend=amend_catalogue,
        write=write_catalogue,
        shelves=browsing.shelves,
        name_of=lambda view, key: view.own.rows[key].name,
        listing=lambda draft, key: browsing.listing(draft, key, order_kinds(draft.view.house)),
        read_effect=item_effects.read_effect,
        make_effect=item_effects.make_effect,
    ),
    map_rules=MapRules(
        atlas_of=loading.atlas_of,
        picture_key=loading.picture_key,
        amend=amendment.amend_map,
        cede=map_effects.cede,
        read_effect=map_effects.read_effect,
        make_effect=map_effects.make_effect,
        overview=maps.overview,
        facts=place_notes.place_facts,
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
