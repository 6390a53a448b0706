"""Losing units and people, and taking prisoners."""

from rules.core.dice import Roll
from rules.core.dice.checks import at_most
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.turns.events import Weight, only
from rules.new_edo.assets import AssetId
from rules.new_edo.blanks import Rival
from rules.new_edo.geography import ZoneId
from rules.new_edo.state import EdoTurn, PlayerMarker, where
from rules.new_edo.supply import allot
from rules.new_edo.tables import UnitRow
from rules.new_edo.view import EdoDraft
from rules.new_edo.wording import tally

SECTION = "Face-offs"


def loss_roll(turn: EdoTurn, faction: FactionId, key: str, name: str, row: UnitRow | None, *, winner: bool) -> Roll:
    """Roll whether a fighter is lost. Turrets and militia have no `row`."""
    house = turn.state.house
    fates = at_most(house.winner_loss_roll if winner else house.loser_loss_roll, "lost", "safe")
    armour = {"military": house.military_bonus if row and row.military else 0}
    return turn.dice.roll(f"loss/{faction}/{key}", 6).judged(name, fates, armour, each=True)


def lose_colonists(turn: EdoTurn, faction: FactionId, many: int) -> None:
    colony = turn.state.factions[faction]
    colony.this_turn.people_lost += min(many, colony.colonists)
    colony.colonists -= min(many, colony.colonists)


def destroy_unit(turn: EdoTurn, faction: FactionId, key: AssetId) -> None:
    """Destroy a unit, with its crew and whatever it carries."""
    house = turn.state.house
    colony = turn.state.factions[faction]
    crewed = allot(colony, house).working
    for one in list(colony.with_contents(key)):
        row = house.units[colony.remove_unit(one).kind]
        if row.enlists:
            colony.this_turn.people_lost += 1
        if one in crewed:
            lose_colonists(turn, faction, row.crew)


def endanger_players(turn: EdoTurn, faction: FactionId, zone: ZoneId) -> None:
    """Roll for harm to each player of a side that is about to leave the zone."""
    world = turn.state
    colony = world.factions[faction]
    for role in sorted(role for role, marker in colony.markers.items() if marker.zone == zone):
        roll = turn.dice.roll(f"risk/{faction}/{role}", 6).judged(
            f"Your {role}", at_most(world.house.marker_roll, "hurt", "safe")
        )
        if roll.passed:
            colony.markers[role] = PlayerMarker(zone=colony.base, grounded_until=turn.number + 1)
            news = f"Your {role} was hurt in {where(world, colony, zone)}, went home, and cannot travel next turn."
            turn.tell(only(faction), "player-hurt", SECTION, news, weight=Weight.NOTABLE, rolls=[roll])


class Release(Order):
    """Send home the prisoners that your Riot Squads took from a colony."""

    kind = "release"
    form = "release prisoners of {rival}"
    verbs = ("release",)
    extra_words = "from"
    example = "release prisoners of Kestrel"
    one_per = ("rival",)

    rival: Rival

    def check(self, draft: EdoDraft) -> Quote:
        view = draft.view
        if not (held := [one.kind for one in view.prisoners if one.owner == self.rival]):
            raise Refused(f"You hold no prisoners from {view.others[self.rival]}.")
        return Quote(f"Send {tally(held)} back to {view.others[self.rival]}.")


def return_prisoners(turn: EdoTurn) -> None:
    world = turn.state
    released = {(given.faction, given.order.rival) for given in turn.orders(Release)}
    held = world.prisoners
    world.prisoners = []
    for one in held:
        owner = world.factions[one.owner]
        captor = world.factions[one.captor]
        if owner.active and captor.active and turn.number < one.until and (one.captor, one.owner) not in released:
            world.prisoners.append(one)
        elif owner.active:
            owner.add_unit(one.kind, owner.base, turn.number)
            owner.colonists += world.house.units[one.kind].crew
            news = f"{turn.who(one.owner).whose} {one.kind} came home from {turn.who(one.captor).whose} cells."
            turn.tell(only(one.owner, one.captor), "prisoner-returned", SECTION, news)
