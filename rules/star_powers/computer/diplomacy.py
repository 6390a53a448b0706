"""Alliances, gifts and greetings."""

from random import Random

from rules.core.orders.responses import answer_offers
from rules.star_powers.accounts import occupation_cost, share_of
from rules.star_powers.computer.judgment import warlike
from rules.star_powers.computer.science import next_field
from rules.star_powers.mechanics.alliances import Ally, BreakAlliance
from rules.star_powers.mechanics.gifts import GiveTech, GiveTreasury
from rules.star_powers.mechanics.messages import SendMessage
from rules.star_powers.terms import Tech
from rules.star_powers.view import StarDraft, StarView

_FRIENDLY_GREETINGS = (
    "We thought that we were alone. Come and trade with us.",
    "There are stars enough for us both. Well met.",
)
_WARLIKE_GREETINGS = (
    "We see you. Keep your ships away from our worlds.",
    "These stars are spoken for. Choose your colonies with care.",
)
_POOR_REPUTATION = 20
_PATIENCE = 20
"""The turns for which it gives a first contact time to bring an alliance."""


def _would_ally(view: StarView, other: str) -> bool:
    """Whether it would take a power as an ally."""
    rivals = sum(not view.known[ally].autonomous for ally in view.power.allies)
    at_war = any(attack.enemy == other for attack in view.power.attacks)
    return not view.known[other].villain and not at_war and rivals < (1 if warlike(view) else 3)


def propose(draft: StarDraft, random: Random) -> None:
    """Agree to an alliance that was sought last turn, or now and then seek one."""
    view = draft.view
    if suitors := [other for other in view.others if view.courted_by(other)]:
        draft.try_add(Ally(to=suitors[0]))
        return
    rivals = [one for one in view.others if not view.known[one].autonomous and one not in view.power.allies]
    wanted = [one for one in rivals if _would_ally(view, one)]
    if wanted and not warlike(view) and random.random() < 0.15:
        draft.try_add(Ally(to=random.choice(wanted)))


def conduct(draft: StarDraft, random: Random) -> None:
    """Answer proposals, leave villainous allies, greet new rivals and make gifts."""
    view = draft.view
    answer_offers(draft, lambda offer: offer.proposer in view.others and _would_ally(view, offer.proposer))
    for other in view.others:
        if other in view.power.allies and view.known[other].villain:
            draft.try_add(BreakAlliance(ally=other))
        if view.power.contacts[other].met == view.turn - 1 and not view.known[other].autonomous:
            greetings = _WARLIKE_GREETINGS if warlike(view) else _FRIENDLY_GREETINGS
            draft.try_add(SendMessage(to=other, text=random.choice(greetings)))
    _teach_aliens(draft, random)
    _mend_reputation(draft)


def _teach_aliens(draft: StarDraft, random: Random) -> None:
    view = draft.view
    power = view.power
    natives = [one for one in view.others if view.known[one].autonomous]
    # A gift of technology spoils a first contact, so envoys get their chance first.
    aloof = [one for one in natives if one not in power.allies and view.turn - power.contacts[one].met > _PATIENCE]
    if aloof and random.random() < 0.1:
        draft.try_add(GiveTech(tech=Tech.MEDICINE, to=random.choice(aloof)))


def _mend_reputation(draft: StarDraft) -> None:
    """Buy reputation with a gift. A warlord minds villainy only once it wants the points for public works."""
    view = draft.view
    house = view.house
    if warlike(view) and next_field(view):
        return
    lacking = _POOR_REPUTATION - view.power.reputation + occupation_cost(view.worlds.values(), house)
    gift = min(share_of(view.power.treasury, house.gift_limit), lacking * house.gift_per_reputation)
    rulers = {seen.ruler for seen in view.power.sightings.values()}
    deserving = [one for one in view.others if one in rulers and not view.known[one].villain]
    if deserving and gift >= house.gift_per_reputation:
        harmless = max(deserving, key=lambda one: (view.known[one].autonomous, one in view.power.allies))
        draft.try_add(GiveTreasury(amount=gift, to=harmless))
