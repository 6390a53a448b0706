"""Alliances, gifts and greetings."""

from random import Random

from rules.core.orders.responses import answer_offers
from rules.star_powers.accounts import occupation_cost, share_of
from rules.star_powers.computer.judgment import warlike
from rules.star_powers.computer.science import next_field
from rules.star_powers.mechanics.alliances import Ally, BreakAlliance
from rules.star_powers.mechanics.gifts import GiveTech, GiveTreasury
from rules.star_powers.mechanics.messages import Message
from rules.star_powers.terms import Tech
from rules.star_powers.view import StarDraft, StarView

_GREETINGS = {
    False: ("We thought that we were alone. Come and trade with us.", "There are stars enough for us both. Well met."),
    True: (
        "We see you. Keep your ships away from our worlds.",
        "These stars are spoken for. Choose your colonies with care.",
    ),
}
_POOR_REPUTATION = 20
_PATIENCE = 20


def _welcomes(view: StarView, other: str) -> bool:
    rivals = sum(not view.known[ally].autonomous for ally in view.power.allies)
    at_war = any(attack.enemy == other for attack in view.power.attacks)
    return not view.known[other].villain and not at_war and rivals < (1 if warlike(view) else 3)


def propose(draft: StarDraft, random: Random) -> None:
    view = draft.view
    if suitors := [other for other in view.others if view.courted_by(other)]:
        draft.try_add(Ally(to=suitors[0]))
        return
    rivals = [one for one in view.others if not view.known[one].autonomous and one not in view.power.allies]
    if (wanted := [one for one in rivals if _welcomes(view, one)]) and not warlike(view) and random.random() < 0.15:
        draft.try_add(Ally(to=random.choice(wanted)))


def conduct(draft: StarDraft, random: Random) -> None:
    view = draft.view
    answer_offers(draft, lambda offer: offer.proposer in view.others and _welcomes(view, offer.proposer))
    for other in view.others:
        if other in view.power.allies and view.known[other].villain:
            draft.try_add(BreakAlliance(ally=other))
        if view.power.contacts[other].met == view.turn - 1 and not view.known[other].autonomous:
            draft.try_add(Message(to=other, text=random.choice(_GREETINGS[warlike(view)])))
    _woo_natives(draft, random)
    _mend_reputation(draft)


def _woo_natives(draft: StarDraft, random: Random) -> None:
    view = draft.view
    power = draft.view.power
    natives = [one for one in view.others if view.known[one].autonomous]
    # A gift of technology spoils a first contact, so envoys get their chance first.
    aloof = [one for one in natives if one not in power.allies and view.turn - power.contacts[one].met > _PATIENCE]
    if aloof and random.random() < 0.1:
        draft.try_add(GiveTech(tech=Tech.MEDICINE, to=random.choice(aloof)))


def _mend_reputation(draft: StarDraft) -> None:
    """Gifts buy reputation. A warlord minds villainy only once it wants the points for public works."""
    view = draft.view
    house = draft.view.house
    if warlike(view) and next_field(view):
        return
    lacking = _POOR_REPUTATION - view.power.reputation + occupation_cost(view.worlds.values(), house)
    alms = min(share_of(view.power.treasury, house.gift_limit), lacking * house.gift_per_reputation)
    rulers = {seen.ruler for seen in view.power.sightings.values()}
    deserving = [one for one in view.others if one in rulers and not view.known[one].villain]
    if deserving and alms >= house.gift_per_reputation:
        harmless = max(deserving, key=lambda one: (view.known[one].autonomous, one in view.power.allies))
        draft.try_add(GiveTreasury(amount=alms, to=harmless))
