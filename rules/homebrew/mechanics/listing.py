"""Every mechanic, and the order of a turn. A new mechanic is listed here, and its section in `RuleBook`."""

from functools import partial

from rules.core.turns.free_orders import judge_free_orders
from rules.homebrew.engine.turn import require_work_within_limit
from rules.homebrew.house.book import RuleBook
from rules.homebrew.mechanics import (
    banking,
    choices,
    claims,
    delayed,
    ending,
    land_claims,
    projects,
    stats,
    territory,
    transfers,
    upkeep,
)
from rules.homebrew.mechanics.actions import mechanic as actions
from rules.homebrew.mechanics.blocs import mechanic as blocs
from rules.homebrew.mechanics.catalogue import designs, licences, running
from rules.homebrew.mechanics.catalogue import mechanic as catalogue
from rules.homebrew.mechanics.deals import mechanic as deals
from rules.homebrew.mechanics.deals import settlement
from rules.homebrew.mechanics.nations import mechanic as nations
from rules.homebrew.mechanics.nations.lifecycle import take_out
from rules.homebrew.mechanics.nations.outcomes import make_pending_changes
from rules.homebrew.mechanics.purchases import mechanic as purchases
from rules.homebrew.mechanics.treaties import mechanic as treaties
from rules.homebrew.mechanics.war import battles, movement, units
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.toolkit.mechanic import Phase

MECHANICS = (
    stats.MECHANIC,
    territory.MECHANIC,
    purchases.MECHANIC,
    projects.MECHANIC,
    claims.MECHANIC,
    land_claims.MECHANIC,
    actions.MECHANIC,
    transfers.MECHANIC,
    treaties.MECHANIC,
    deals.MECHANIC,
    blocs.MECHANIC,
    units.MECHANIC,
    movement.MECHANIC,
    battles.MECHANIC,
    delayed.MECHANIC,
    upkeep.MECHANIC,
    choices.MECHANIC,
    nations.MECHANIC,
    # After `nations`, which divides the list that counts its things.
    catalogue.MECHANIC,
    ending.MECHANIC,
)


def _has_map(book: RuleBook) -> bool:
    return book.map is not None


def _has_catalogue(book: RuleBook) -> bool:
    return book.catalogue is not None


def _has_units(book: RuleBook) -> bool:
    return bool(book.units)


def _check_ending(turn: HomebrewTurn) -> None:
    standing = turn.state.active
    ending.check_ending(turn)
    for faction in standing:
        if not turn.state.factions[faction].active:
            take_out(MECHANICS, turn.state, faction)


PHASES = (
    Phase("purchases", purchases.make_purchases, purchases.foresee),
    Phase("", choices.make_choices),
    Phase("projects", projects.pay_for_projects),
    Phase("transfers", transfers.make_transfers, transfers.foresee),
    Phase("free orders", judge_free_orders),
    Phase("claims", claims.settle_claims, claims.foresee),
    Phase("", land_claims.settle_claims, land_claims.foresee, _has_map),
    Phase("actions", actions.take_actions, actions.foresee),
    Phase("treaties", treaties.conduct_diplomacy, treaties.foresee_endings),
    Phase("deals", settlement.make_deals, deals.foresee_signings),
    Phase("blocs' votes", blocs.meet),
    Phase("marches, battles", battles.wage_war, movement.foresee, _has_units),
    Phase("designs", designs.judge_designs, applies=_has_catalogue),
    Phase("licences", licences.change_licences, applies=_has_catalogue),
    Phase("banking", banking.bank, banking.foresee),
    Phase("finished projects", projects.finish_projects, projects.foresee),
    Phase("treaty effects", treaties.keep_treaties, treaties.foresee_effects),
    Phase("effects that fall due", delayed.run_due, delayed.foresee),
    Phase("", blocs.reward_members, blocs.foresee_rewards),
    Phase("the catalogue's upkeep and yields", running.run_things, running.foresee_running, _has_catalogue),
    Phase("random events", upkeep.draw_events),
    Phase("the steps below", upkeep.run_steps, upkeep.foresee_steps),
    Phase("units' upkeep", units.pay_upkeep, units.foresee_upkeep, _has_units),
    Phase("wear, deliveries", running.renew_things, running.foresee_renewal, _has_catalogue),
    Phase("payments under earlier deals", settlement.keep_deals, deals.foresee_payments),
    Phase("", partial(make_pending_changes, MECHANICS)),
    Phase("", territory.seat_capitals, applies=_has_map),
    Phase("", _check_ending),
    Phase("", units.trim_journeys, applies=_has_units),
    Phase("", running.follow_last_changes, applies=_has_catalogue),
    Phase("", require_work_within_limit),
)


def phases_of(book: RuleBook) -> list[Phase]:
    return [phase for phase in PHASES if phase.applies(book)]


def play_turn(turn: HomebrewTurn) -> None:
    for phase in phases_of(turn.state.house):
        phase.run(turn)
