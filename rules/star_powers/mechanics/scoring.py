"""Each turn's victory points and reputation. Both are currencies, so the ledger itemises them by source."""

from collections import Counter
from collections.abc import Mapping

from rules.core.model import FactionId
from rules.core.turns.events import Weight
from rules.star_powers.accounts import band_of, occupation_cost
from rules.star_powers.house import tp
from rules.star_powers.round import Round
from rules.star_powers.state import World, WorldId
from rules.star_powers.terms import Mood


def score_turn(round_: Round) -> None:
    """Give each power the turn's victory points, and each seat its penalties and reputation."""
    realms = round_.galaxy.realms()
    posts = Counter(world.post.owner for world in round_.worlds.values() if world.post)
    for faction, power in round_.each_power():
        _earn_vp(round_, faction, realms[faction], posts[faction])
        if power.seat:
            _penalise_borrowing(round_, faction)
            _penalise_occupation(round_, faction, realms[faction])
            _earn_reputation(round_, faction)


def _older_allies(round_: Round, faction: FactionId) -> list[FactionId]:
    """A power's allies from before this turn."""
    power = round_.powers[faction]
    return [ally for ally in power.allies if power.contacts[ally].allied_since != round_.number]


def _earn_vp(round_: Round, faction: FactionId, realm: Mapping[WorldId, World], posts: int) -> None:
    power = round_.powers[faction]
    opening = round_.opening[faction]
    house = round_.house
    round_.add_vp(faction, house.vp_per_level * power.tech_total, "Technology")
    round_.add_vp(faction, sum(house.worlds[world.kind].vp for world in realm.values()), "Worlds")
    if not opening.villain:
        mood = round_.mood(faction)
        per_vp = {Mood.CONTENT: house.content_people_per_vp, Mood.VERY_HAPPY: house.very_happy_people_per_vp}
        if mood in per_vp:
            round_.add_vp(faction, opening.population // per_vp[mood], f"{mood.capitalize()} citizens")
        if power.public_works >= house.works_vp_from:
            round_.add_vp(faction, power.public_works // house.works_per_vp, "Public works")
    round_.add_vp(faction, house.alliance_vp * len(_older_allies(round_, faction)), "Alliances")
    round_.add_vp(faction, house.post_vp * posts, "Trading posts")
    if power.seat:
        _, each = band_of(opening.reputation, house)
        round_.add_vp(faction, opening.population // house.people_per_band_vp * each, "Reputation")


def _penalise_borrowing(round_: Round, faction: FactionId) -> None:
    house = round_.house
    borrowed = min(round_.opening[faction].treasury, 0) - round_.powers[faction].treasury
    points = borrowed // house.works_per_vp * house.borrowing_vp
    if points > 0:
        round_.punish(faction, points, "Borrowing")
        news = f"Borrowing {tp(borrowed)} cost you {points} VP, and reputation with it."
        round_.tell(faction, "borrowing", "Reputation", news, Weight.NOTABLE)


def _penalise_occupation(round_: Round, faction: FactionId, realm: Mapping[WorldId, World]) -> None:
    round_.add_reputation(faction, -occupation_cost(realm.values(), round_.house), "Occupation")


def _earn_reputation(round_: Round, faction: FactionId) -> None:
    power = round_.powers[faction]
    opening = round_.opening[faction]
    house = round_.house
    rebound = next((gain for below, gain in sorted(house.rebound.items()) if opening.reputation < below), 0)
    round_.add_reputation(faction, rebound, "Rebound")
    allies = _older_allies(round_, faction)
    villains = sum(1 for ally in allies if round_.opening[ally].villain)
    round_.add_reputation(faction, house.alliance_reputation * (len(allies) - villains), "Alliances")
    round_.add_reputation(faction, house.villain_alliance_reputation * villains, "Villainous allies")
    mood = round_.mood(faction)
    moods = {Mood.UNHAPPY: house.unhappy_reputation, Mood.VERY_HAPPY: house.very_happy_reputation}
    round_.add_reputation(faction, moods.get(mood, 0), f"{mood.capitalize()} citizens")
    round_.add_reputation(faction, min(house.highest_reputation - power.reputation, 0), "Over the limit")
    before, _ = band_of(opening.reputation, house)
    after, _ = band_of(power.reputation, house)
    if before != after:
        weight = Weight.MAJOR if power.villain != opening.villain else Weight.ROUTINE
        round_.tell(faction, "standing", "Reputation", f"Your reputation went from {before} to {after}.", weight)
