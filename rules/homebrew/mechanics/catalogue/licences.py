"""Letting another faction buy a design, and taking that back."""

from typing import Annotated

from rules.core.errors import Refused
from rules.core.orders import Order, Quote
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Given
from rules.homebrew.mechanics.catalogue.blanks import RowName, own_designs
from rules.homebrew.mechanics.catalogue.designs import SECTION
from rules.homebrew.state.things import Design
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.toolkit.blanks import OtherFaction
from rules.homebrew.view import HomebrewDraft


class Licensing(Order):
    """An order that gives or takes back a licence."""

    one_per = ("design", "to")
    replacement_group = "catalogue-licence"
    extra_words = "licence license design"

    design: Annotated[str, RowName("design", own_designs)]
    to: OtherFaction

    @classmethod
    def repeatable(cls) -> bool:
        return False

    def own_design(self, draft: HomebrewDraft) -> Design:
        own = draft.view.own
        design = own.designs.get(self.design)
        if design is None or design.owner != own.faction:
            raise Refused(f"{own.rows[self.design].name} is not a design of yours.")
        return design


class License(Licensing):
    """Let another faction buy one of your designs, from next turn until you revoke it."""

    kind = "catalogue-license"
    form = "license {design} to {to}"
    verbs = ("licence", "grant licence", "grant license")
    example = "license Mark Two to Corvane"

    def check(self, draft: HomebrewDraft) -> Quote:
        design = self.own_design(draft)
        other = draft.view.others[self.to]
        if self.to in design.licences:
            raise Refused(f"{other} already has a licence for {design.row.name}.")
        return Quote(f"Let {other} buy {design.row.name}.")


class Revoke(Licensing):
    """Take back a licence that you gave freely. The other faction keeps what it has, and what it is building."""

    kind = "catalogue-revoke"
    form = "revoke {design} from {to}"
    verbs = ("revoke licence", "revoke license", "withdraw licence", "withdraw license")
    example = "revoke Mark Two from Corvane"

    def check(self, draft: HomebrewDraft) -> Quote:
        design = self.own_design(draft)
        other = draft.view.others[self.to]
        if self.to not in design.licences:
            raise Refused(f"{other} has no licence for {design.row.name}.")
        if not design.licences[self.to]:
            raise Refused(f"{other}'s licence for {design.row.name} is its own for good, and cannot be revoked.")
        return Quote(f"Stop {other} buying {design.row.name}, from next turn.")


def change_licences(turn: HomebrewTurn) -> None:
    turn.carry_out(Licensing, _change)


def _change(turn: HomebrewTurn, given: Given[Licensing]) -> None:
    order = given.order
    world = turn.state
    design = world.designs[order.design]
    other = world.name_of(order.to)
    if design.licences.get(order.to) is False:
        raise Refused(f"By then, a deal had given {other} its licence for good.")
    licences = {faction: is_revocable for faction, is_revocable in design.licences.items() if faction != order.to}
    if isinstance(order, License):
        licences[order.to] = True
        text = f"{turn.who(given.faction).has} licensed {design.row.name} to {turn.who(order.to)}."
    else:
        text = f"{turn.who(given.faction).has} revoked {turn.who(order.to).whose} licence for {design.row.name}."
    world.designs[order.design] = design.model_copy(update={"licences": licences})
    turn.tell(only(given.faction, order.to), "licence", SECTION, text, weight=Weight.NOTABLE)
