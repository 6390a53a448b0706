"""Forming and breaking alliances."""

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Proposal, Quote, Route
from rules.core.orders.responses import Accept
from rules.core.turns.events import Weight
from rules.core.turns.turn import Given
from rules.core.wording.prose import signed
from rules.star_powers.blanks import OtherPower
from rules.star_powers.mechanics.sightings import share_charts
from rules.star_powers.postures import courted_by
from rules.star_powers.round import Round
from rules.star_powers.state import Contact, Posture, Power
from rules.star_powers.terms import Attitude
from rules.star_powers.view import StarDraft, StarView


class Ally(Proposal):
    """Seek an alliance. It forms only if they accept or order it too, this turn. You may seek or accept one a turn."""

    kind = "ally"
    form = "ally with {to}"
    verbs = ("ally", "alliance")
    extra_words = "propose form offer seek"
    example = "ally with Orrim"
    one_per = ()
    subject = "alliance"

    to: OtherPower

    def check(self, draft: StarDraft) -> Quote:
        return _alliance_terms(draft, self.to, "Seek an alliance with")

    def terms(self, draft: StarDraft, proposer: FactionId) -> Quote:
        return _alliance_terms(draft, proposer, "Ally with")

    def mirror(self, proposer: FactionId) -> "Ally":
        return Ally(to=proposer)


def _alliance_terms(draft: StarDraft, other: FactionId, action: str) -> Quote:
    view = draft.view
    house = view.house
    name = view.others[other]
    contact = view.power.contacts[other]
    if contact.allied_since is not None:
        raise Refused(f"You are already allied with {name}.")
    if contact.estranged_until >= view.turn:
        raise Refused(
            f"Your alliance with {name} was broken. It can be renewed from turn {contact.estranged_until + 1}."
        )
    rival = next((one for one in sought_allies(draft) if one != other), None)
    if rival:
        raise Refused(f"You may order one alliance a turn, and have ordered one with {view.others[rival]}.")
    villain = view.known[other].villain
    reputation = house.new_villain_alliance_reputation if villain else house.new_alliance_reputation
    return Quote(
        f"{action} {name}: {house.new_alliance_vp} VP and {signed(reputation)} reputation if it forms.",
        warning=f"{name} is a villain, and will cost you reputation every turn." if villain else "",
    )


def sought_allies(draft: StarDraft) -> list[FactionId]:
    """The powers with which the orders so far seek or accept an alliance."""
    accepted = [order.answers(draft).proposer for order in draft.earlier(Accept)]
    return [order.to for order in draft.earlier(Ally)] + accepted


class BreakAlliance(Order):
    """End an alliance. Unless they are a villain, it costs victory points and reputation."""

    kind = "break-alliance"
    form = "break alliance with {ally}"
    verbs = ("break", "end alliance", "leave alliance", "betray")
    example = "break alliance with Orrim"
    route = Route.BREAK
    one_per = ("ally",)

    ally: OtherPower

    def check(self, draft: StarDraft) -> Quote:
        view = draft.view
        if self.ally not in view.power.allies:
            raise Refused(f"You are not allied with {view.others[self.ally]}.")
        return Quote(f"End your alliance with {view.others[self.ally]}.", warning=betrayal_warning(view, self.ally))


def betrayal_warning(view: StarView, ally: FactionId) -> str:
    price = "nothing" if view.known[ally].villain else f"{view.house.betrayal_vp} VP and some reputation"
    return f"Breaking the alliance costs {price}, and it cannot be renewed for {view.house.estranged_turns} turns."


def settle_alliances(round_: Round) -> None:
    """Break and form alliances as ordered, and have friendly aliens seek theirs."""
    round_.carry_out(BreakAlliance, lambda _, given: betray(round_, given.faction, given.order.ally))
    round_.carry_out(Ally, _seek)
    for faction, power in round_.each_power():
        courted = courted_by(power)
        if courted and round_.powers[courted].active and _may_ally(round_, power, courted):
            _contact(round_, courted, faction).last_courted = round_.number
            news = f"{power.name} sought an alliance with you. To agree, order `ally with {power.name}`."
            round_.tell(courted, "courted", "Diplomacy", news)


def _contact(round_: Round, faction: FactionId, other: FactionId) -> Contact:
    """One power's record of another. It is begun if a moderator's edit has left only the other side with one."""
    return round_.powers[faction].contacts.setdefault(other, Contact(met=round_.number))


def _may_ally(round_: Round, power: Power, other: FactionId) -> bool:
    contact = power.contacts.get(other)
    return contact is not None and contact.allied_since is None and contact.estranged_until < round_.number


def _seek(round_: Round, given: Given[Ally]) -> None:
    faction = given.faction
    other = given.order.to
    if other in round_.powers[faction].allies:
        return  # Both ordered it, and the other's order came first.
    if courted_by(round_.powers[other]) == faction or round_.turn.agreed(given):
        _join(round_, faction, other)
        _join(round_, other, faction)


def _join(round_: Round, faction: FactionId, ally: FactionId) -> None:
    power = round_.powers[faction]
    house = round_.house
    source = f"New alliance with {round_.name(ally)}"
    _contact(round_, faction, ally).allied_since = round_.number
    share_charts(round_.galaxy, ally, faction)
    power.attacks = [attack for attack in power.attacks if attack.enemy != ally]
    if power.posture and power.posture.attitude is Attitude.FRIENDLY:
        power.posture = Posture(attitude=Attitude.INDIFFERENT)
    round_.add_vp(faction, house.new_alliance_vp, source)
    villain = round_.opening[ally].villain
    round_.add_reputation(
        faction, house.new_villain_alliance_reputation if villain else house.new_alliance_reputation, source
    )
    news = f"You are now allied with {round_.name(ally)}, and share what you see."
    round_.tell(faction, "alliance", "Diplomacy", news, Weight.MAJOR)


def betray(round_: Round, faction: FactionId, ally: FactionId) -> None:
    """End an alliance, and penalise the power that broke it unless its ally is a villain."""
    for one, other in ((faction, ally), (ally, faction)):
        contact = _contact(round_, one, other)
        contact.allied_since = None
        contact.estranged_until = round_.number + round_.house.estranged_turns
    if not round_.opening[ally].villain:
        round_.punish(faction, round_.house.betrayal_vp, f"Breaking with {round_.name(ally)}")
    round_.tell(faction, "betrayal", "Diplomacy", f"You broke your alliance with {round_.name(ally)}.", Weight.NOTABLE)
    round_.tell(ally, "betrayed", "Diplomacy", f"{round_.name(faction)} broke its alliance with you.", Weight.MAJOR)
