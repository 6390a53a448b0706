"""Improving a world by one grade."""

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.turns.events import Weight
from rules.core.turns.turn import Given
from rules.core.wording.prose import count
from rules.star_powers.blanks import OwnWorld
from rules.star_powers.house import TREASURY, TerraformingProject, tp
from rules.star_powers.round import Round
from rules.star_powers.state import WorldId
from rules.star_powers.terms import Tech
from rules.star_powers.view import StarDraft


class _ProjectOrder(Order):
    one_per = ("world",)
    replacement_group = "terraform"

    world: OwnWorld


class Terraform(_ProjectOrder):
    """Pay every turn to make a hostile world barren, or a barren world fecund. It earns many victory points."""

    kind = "terraform"
    form = "terraform {world}"
    verbs = ("start terraforming",)
    example = "terraform Vega"

    def check(self, draft: StarDraft) -> Quote:
        view = draft.view
        world = view.worlds[self.world]
        where = view.place(self.world)
        if (project := view.house.terraforming.get(world.kind)) is None:
            raise Refused(f"{where} is {world.kind}, and can be made no better.")
        if world.terraformed_turns is not None:
            raise Refused(f"{where} is already being terraformed.")
        if view.power.level(Tech.TERRAFORMING) < project.level:
            raise Refused(f"A {world.kind} world needs Terraforming {project.level}.")
        turns = count(view.house.terraforming_turns, "turn")
        meaning = f"Make {where} {project.becomes} for {project.vp} VP: {tp(project.price)} a turn for {turns}."
        return Quote(meaning, {TREASURY: project.price}, on_credit=True)


class StopTerraforming(_ProjectOrder):
    """Give up a terraforming project. What was paid is lost."""

    kind = "stop-terraforming"
    form = "stop terraforming {world}"
    verbs = ("cancel terraforming",)
    example = "stop terraforming Vega"

    def check(self, draft: StarDraft) -> Quote:
        paid = draft.view.worlds[self.world].terraformed_turns
        where = draft.view.place(self.world)
        if paid is None:
            raise Refused(f"{where} is not being terraformed.")
        return Quote(f"Stop terraforming {where}.", warning=f"This throws away {count(paid, 'turn')} of work.")


def terraform(round_: Round) -> None:
    """Start and stop projects as ordered, and pay for a turn of each that is under way."""
    round_.carry_out(_ProjectOrder, _start_or_stop)
    for key, world in round_.worlds.items():
        project = round_.house.terraforming.get(world.kind)
        if world.ruler and project and world.terraformed_turns is not None:
            _advance(round_, world.ruler, key, project, world.terraformed_turns + 1)


def _start_or_stop(round_: Round, given: Given[_ProjectOrder]) -> None:
    world = round_.worlds[given.order.world]
    where = round_.place(given.order.world)
    if world.ruler != given.faction:
        raise Refused(f"You lost {where} this turn.")
    starting = isinstance(given.order, Terraform)
    world.terraformed_turns = 0 if starting else None
    news = f"You began terraforming {where}." if starting else f"You stopped terraforming {where}."
    round_.tell(given.faction, "terraforming", "Worlds", news)


def _advance(round_: Round, faction: FactionId, key: WorldId, project: TerraformingProject, turns: int) -> None:
    world = round_.worlds[key]
    where = round_.place(key)
    if not round_.powers[faction].can_pay(TREASURY, project.price):
        round_.tell(faction, "terraforming", "Worlds", f"Terraforming {where} paused for want of {tp(project.price)}.")
        return
    round_.turn.pay(faction, TREASURY, project.price, f"Terraforming: {where}")
    world.terraformed_turns = turns
    if turns >= round_.house.terraforming_turns:
        world.kind = project.becomes
        world.terraformed_turns = None
        round_.add_vp(faction, project.vp, f"Terraforming: {where}")
        round_.tell(faction, "terraformed", "Worlds", f"{where} is now a {world.kind} world.", Weight.MAJOR)
