"""Star Powers: a space empire game of victory points, reputation and first contact."""

from importlib.resources import files

from rules.core.contract.measures import BalanceMeasures
from rules.core.contract.ruleset import LateJoining, RuleSet, Voice
from rules.core.contract.topics import topics_of
from rules.core.turns.free_orders import judge_free_orders
from rules.core.turns.turn import Turn
from rules.star_powers import computer, figures, maps, pages, warnings
from rules.star_powers.house import REPUTATION, VP
from rules.star_powers.mechanics import (
    alliances,
    attacks,
    autonomy,
    battles,
    cargo,
    census,
    colours,
    control,
    ending,
    first_contact,
    gifts,
    homeworlds,
    landings,
    messages,
    population,
    production,
    research,
    revolts,
    routes,
    scoring,
    sightings,
    succession,
    terraforming,
    trade,
    travel,
    upkeep,
    works,
)
from rules.star_powers.round import Round
from rules.star_powers.scenario import StarScenario, set_up
from rules.star_powers.state import Galaxy
from rules.star_powers.upgrades import UPGRADES
from rules.star_powers.view import budget, view_of

ORDERS = (
    travel.Send,
    cargo.Colonise,
    cargo.Carry,
    production.BuildUnits,
    research.Research,
    works.PublicWorks,
    cargo.Load,
    cargo.Unload,
    routes.Schedule,
    routes.Halt,
    trade.FoundPost,
    terraforming.Terraform,
    alliances.Ally,
    alliances.BreakAlliance,
    gifts.GiveTreasury,
    gifts.GiveTech,
    messages.SendMessage,
    attacks.Fire,
    attacks.Assault,
    attacks.Bombard,
    attacks.CeaseFire,
    production.StopBuilding,
    research.StopResearch,
    terraforming.StopTerraforming,
    upkeep.Scrap,
    upkeep.Disband,
    homeworlds.NameHomeworld,
    colours.ChooseColour,
)

STEPS = (
    autonomy.run_autonomous_powers,
    alliances.settle_alliances,
    messages.relay_messages,
    gifts.make_gifts,
    autonomy.hand_over_worlds,
    works.pay_public_works,
    research.conduct_research,
    lambda round_: judge_free_orders(round_.turn),
    routes.set_routes,
    cargo.load_ships,
    routes.load_scheduled_runs,
    travel.move_ships,
    sightings.make_contact,
    attacks.update_standing_attacks,
    battles.fight_in_space,
    landings.unload_ships,
    first_contact.make_first_contact,
    trade.reward_deliveries,
    battles.fight_on_the_ground,
    revolts.raise_revolts,
    control.settle_control,
    production.produce,
    trade.run_posts,
    terraforming.terraform,
    upkeep.pay_upkeep,
    battles.repair_units,
    population.grow_populations,
    population.assimilate,
    population.roll_events,
    control.abandon_dead_worlds,
    scoring.score_turn,
    ending.reward_mastery,
    homeworlds.name_homeworlds,
    colours.change_colours,
    attacks.drop_idle_attacks,
    ending.eliminate_powers,
    sightings.record_sightings,
    census.publish_census,
    ending.check_for_the_end,
)


def _play_round(turn: Turn[Galaxy]) -> None:
    """Run the steps on one shared `Round`, because most of them go by how the turn began."""
    round_ = Round(turn)
    for step in STEPS:
        step(round_)


RULES = RuleSet(
    id="star-powers",
    title="Star Powers",
    summary="Empires in an unknown galaxy: colonies, first contact, reputation and a race for victory points.",
    credit="Star Powers is built on the chapter on powers from a play-by-mail space game's rule book.",
    state_type=Galaxy,
    upgrades=UPGRADES,
    revision=2,
    scenario_type=StarScenario,
    starter=files(__name__) / "starter.toml",
    set_up=set_up,
    own_orders=lambda _: ORDERS,
    steps=(succession.succeed_retired_powers, _play_round),
    view=view_of,
    budget=budget,
    scores=(VP, REPUTATION),
    pages=pages.pages,
    warnings=warnings.warnings,
    maps=maps.maps,
    world_map=maps.world_map,
    figures=figures.figures,
    standings=ending.standings,
    calendar=lambda house, turn: "",
    topics=topics_of(__name__),
    propose=computer.propose,
    play=computer.play,
    balance=BalanceMeasures(
        turns=150,
        reserve=research.research_reserve,
        is_conflict=lambda event: event.kind in ("battle", "strike"),
        not_mechanical=(colours.ChooseColour,),
        way_of_ending=ending.way_of_ending,
    ),
    settings={"takeover": 5},
    hides_factions=True,
    voice=lambda _: Voice(in_public=False, in_private=frozenset()),
    late_joining=LateJoining(autonomy.candidates, autonomy.take_over),
)
