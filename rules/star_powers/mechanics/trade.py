"""Luxury deliveries and trading posts."""

from typing import Annotated

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.orders.slots import Name
from rules.core.turns.events import Weight
from rules.core.turns.turn import Given
from rules.star_powers.charts import Sighting
from rules.star_powers.house import TREASURY, tp
from rules.star_powers.mechanics.aliens import roll_to_improve_posture
from rules.star_powers.round import Round
from rules.star_powers.state import TradingPost, World, WorldId
from rules.star_powers.terms import Cargo, UnitKind
from rules.star_powers.view import StarDraft


def _worlds_with_missions(draft: StarDraft) -> dict[WorldId, str]:
    view = draft.view
    return {key: view.place(key) for key in sorted(view.power.troops) if view.power.landed(key, UnitKind.MISSION)}


class FoundPost(Order):
    """Turn a trade mission that has landed on a foreign world into a trading post, which pays you and your host."""

    kind = "post"
    form = "found post at {world}"
    verbs = ("post",)
    extra_words = "trading trade build open establish"
    example = "found post at Vega"
    one_per = ("world",)

    world: Annotated[WorldId, Name("world with a trade mission", _worlds_with_missions)]

    def check(self, draft: StarDraft) -> Quote:
        view = draft.view
        house = view.house
        where = view.place(self.world)
        if sighting := view.power.sightings.get(self.world):
            _require_site(sighting, view.faction, where)
        meaning = (
            f"Your mission on {where} becomes a post, worth {house.post_vp} VP and {tp(house.post_income)} a turn."
        )
        return Quote(meaning, {TREASURY: house.post_price})


def _require_site(world: World | Sighting, faction: FactionId, where: str) -> None:
    if world.ruler in (None, faction):
        raise Refused(f"A post needs a world that another power holds, and {where} is not one.")
    if world.post:
        raise Refused(f"{where} already has its trading post.")


def reward_deliveries(round_: Round) -> None:
    """Pay for the luxuries that were landed.

    A delivery by a power with a mission or a post there may warm an alien host.
    """
    courted: set[FactionId] = set()
    for key, landed in sorted(round_.landed.items()):
        for faction, party in landed.items():
            if Cargo.LUXURY not in party:
                continue
            _reward(round_, faction, key, party[Cargo.LUXURY])
            host = round_.worlds[key].ruler
            post = round_.worlds[key].post
            represented = round_.powers[faction].landed(key, UnitKind.MISSION) or (post and post.owner == faction)
            if host and represented and host not in courted:
                courted.add(host)
                roll_to_improve_posture(round_, host, faction, "trade", round_.house.trade_improves_die)


def _reward(round_: Round, faction: FactionId, key: WorldId, lots: int) -> None:
    world = round_.worlds[key]
    house = round_.house
    source = f"Luxuries: {round_.place(key)}"
    if world.population >= house.luxury_audience:
        round_.add_reputation(faction, house.luxury_reputation, source)
    if world.ruler and world.ruler != faction:
        round_.add_vp(faction, house.luxury_vp, source)
        round_.add_vp(world.ruler, house.luxury_vp, source)
        round_.turn.earn(faction, TREASURY, house.luxury_payment * min(lots, house.luxury_lots_paid), source)


def run_posts(round_: Round) -> None:
    """Found the new trading posts, and pay each post's owner and host."""
    round_.carry_out(FoundPost, _found)
    for world in round_.worlds.values():
        if world.post and world.ruler:
            round_.turn.earn(world.post.owner, TREASURY, round_.house.post_income, "Trading posts")
            round_.turn.earn(world.ruler, TREASURY, round_.house.post_income, "Hosting posts")


def _found(round_: Round, given: Given[FoundPost]) -> None:
    key = given.order.world
    power = round_.powers[given.faction]
    world = round_.worlds[key]
    where = round_.place(key)
    missions = power.landed(key, UnitKind.MISSION)
    if not missions:
        raise Refused(f"Your trade mission is no longer on {where}.")
    _require_site(world, given.faction, where)
    round_.turn.charge(given, f"Founding a post on {where}")
    power.withdraw(key, missions[:1])
    world.post = TradingPost(owner=given.faction)
    round_.tell(given.faction, "post", "Trade", f"You opened a trading post on {where}.", Weight.NOTABLE)
    if world.ruler:
        round_.tell(world.ruler, "post", "Trade", f"{power.name} opened a trading post on {where}.", Weight.NOTABLE)
