"""Nova Terra: a naval nation game of budgets, culture rolls, shipyards and war."""

from dataclasses import replace
from importlib.resources import files

from rules.core.contract.measures import BalanceMeasures
from rules.core.contract.ruleset import RuleSet
from rules.core.contract.topics import Topic, topics_of
from rules.core.maps.palette import colours_for
from rules.core.turns.free_orders import judge_free_orders
from rules.nova_terra import computer, figures, maps, pages, warnings
from rules.nova_terra.documents import SPRINGSHARP
from rules.nova_terra.house import NovaHouse
from rules.nova_terra.mechanics import (
    arsenals,
    cities,
    covert,
    designing,
    ending,
    espionage,
    founding,
    frontier,
    growth,
    harbours,
    hazards,
    hostility,
    limpets,
    maintenance,
    marines,
    minors,
    missions,
    occupation,
    propaganda,
    proposals,
    readiness,
    refits,
    reports,
    research,
    retirement,
    shipbuilding,
    taxation,
    transfers,
    treaties,
    voyages,
    war,
    yardwork,
)
from rules.nova_terra.proofreading import faults, proofread
from rules.nova_terra.scenario import NovaScenario, set_up
from rules.nova_terra.state import World
from rules.nova_terra.upgrades import UPGRADES
from rules.nova_terra.view import budget, view_of

ORDERS = (
    founding.Rename,
    founding.Motto,
    founding.PickCulture,
    founding.PlanCity,
    designing.FileStartingDesign,
    founding.PickFleet,
    founding.PickMarines,
    taxation.Tax,
    transfers.Transfer,
    growth.Allot,
    cities.FoundCity,
    cities.BuildIndustry,
    arsenals.Tool,
    shipbuilding.LayDown,
    designing.FileDesign,
    yardwork.Fund,
    shipbuilding.Tow,
    maintenance.Repair,
    maintenance.Overhaul,
    refits.Refit,
    refits.Refurbish,
    refits.Reconstruct,
    maintenance.Scrap,
    maintenance.UseSpares,
    maintenance.SellSpares,
    harbours.BuildYard,
    harbours.BuildPort,
    harbours.Dredge,
    research.Research,
    marines.Raise,
    marines.RaiseBattalions,
    marines.Detach,
    marines.Merge,
    marines.Disband,
    readiness.Mobilize,
    readiness.Activate,
    readiness.Reserve,
    voyages.Sail,
    voyages.Ferry,
    voyages.Invade,
    occupation.Withdraw,
    occupation.Integrate,
    occupation.Annex,
    frontier.Explore,
    frontier.Terraform,
    proposals.ProposeEmbassy,
    proposals.ProposeTrade,
    proposals.ProposePact,
    proposals.ProposeAlliance,
    proposals.ProposePartnership,
    proposals.ProposePeace,
    treaties.Amalgamate,
    hostility.Embargo,
    hostility.Suspend,
    hostility.Renounce,
    hostility.DeclareWar,
    espionage.Spy,
    espionage.Shadow,
    espionage.Scout,
    espionage.Investigate,
    missions.Sabotage,
    limpets.PlantLimpet,
    missions.SupplyArms,
    covert.Watch,
    propaganda.Propaganda,
    propaganda.Sway,
    occupation.Permit,
)

OPENING_STEPS = (designing.file_designs, founding.found_nations)

STEPS = (
    retirement.wind_up_retired_nations,
    growth.allot_growth,
    hostility.impose_embargoes,
    taxation.collect_tax,
    maintenance.collect_scrap,
    treaties.pay_treaty_upkeep,
    occupation.pay_city_partners,
    treaties.pay_trade_fees,
    readiness.muster,
    readiness.pay_upkeep,
    harbours.build_harbours,
    designing.file_designs,
    refits.refit_in_harbour,
    maintenance.run_the_yards,
    maintenance.dispose_of_spares,
    transfers.make_transfers,
    cities.develop_cities,
    arsenals.tool_arsenals,
    research.fund_research,
    reports.publish_economic_reports,
    judge_free_orders,
    propaganda.spread_propaganda,
    hostility.break_treaties,
    treaties.negotiate,
    missions.run_missions,
    treaties.pay_trade_fees,
    war.wage_war,
    occupation.govern_occupied_cities,
    frontier.work_the_frontier,
    hazards.run_risks,
    yardwork.advance_jobs,
    shipbuilding.tow_ships,
    harbours.advance_harbours,
    research.advance_research,
    treaties.amalgamate,
    treaties.age_treaties,
    taxation.claim_surpluses,
    growth.roll_growth,
    minors.rearm_minor_nations,
    propaganda.lapse_propaganda,
    reports.publish_turn_reports,
    ending.end_the_game,
)


def _topics(house: NovaHouse) -> list[Topic]:
    """The rule book's topics, with only the account of naval battles that the house plays by."""
    topics = {topic.id: topic for topic in topics_of(__name__)(house)}
    by_one_roll = topics.pop("naval-combat-by-one-roll")
    if not house.ship_by_ship:
        topics["naval-combat"] = replace(by_one_roll, id="naval-combat")
        del topics["ships-in-battle"], topics["technology-in-battle"]
    return list(topics.values())


RULES = RuleSet(
    id="nova-terra",
    title="Nova Terra",
    summary="Sea cities on a hostile world: budgets, treaties, spies and shipyards.",
    credit="Nova Terra is by The Rock Doctor.",
    state_type=World,
    revision=2,
    upgrades=UPGRADES,
    proofread=proofread,
    faults=faults,
    scenario_type=NovaScenario,
    starter=files(__name__) / "starter.toml",
    set_up=set_up,
    own_orders=lambda _: ORDERS,
    opening_steps=OPENING_STEPS,
    steps=STEPS,
    view=view_of,
    budget=budget,
    pages=pages.pages,
    warnings=warnings.warnings,
    maps=maps.maps,
    world_map=maps.world_map,
    figures=figures.figures,
    nations_table=figures.nations_table,
    colours=lambda world: colours_for(world.powers),
    standings=ending.standings,
    calendar=NovaHouse.date_of,
    topics=_topics,
    propose=computer.propose,
    play=computer.play,
    documents=SPRINGSHARP,
    balance=BalanceMeasures(
        is_waste=lambda line: line.reason == taxation.SURPLUS_TAKEN,
        is_conflict=lambda event: event.kind in ("war", "naval-battle", "land-battle"),
    ),
)
