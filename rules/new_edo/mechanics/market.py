"""The share board, and what sponsors do about it."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.orders.slots import Number
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Given
from rules.core.wording.prose import count, itemised, listed, number, signed
from rules.new_edo.blanks import MOST_GOODS, kinds
from rules.new_edo.goods import purse
from rules.new_edo.house import EdoHouse
from rules.new_edo.mechanics.censure import censured_now
from rules.new_edo.mechanics.factories import REAL_UNITS
from rules.new_edo.mechanics.technology import advanced_kinds, require_contact
from rules.new_edo.mechanics.vision import Vision as Vision
from rules.new_edo.mechanics.vision import judge_vision
from rules.new_edo.state import Colony, EdoTurn, colonies
from rules.new_edo.terms import Building, Good, UnitKind
from rules.new_edo.view import EdoDraft

SECTION = "Your sponsor"
BOARD = "The stock market"
_WIDEST_MOVE = Decimal(10_000)
_MOST_REWARDS = 5
"""In one turn, however far the price has leapt."""
_FATES = {"close": "The sponsor closes it", "spare": "It gets another turn"}


class Dividend(Order):
    """Hand tech credits back to your shareholders, which lifts your share price at once."""

    kind = "dividend"
    form = "dividend {credits}"
    verbs = ("pay dividend", "declare dividend")
    example = "dividend 10 TC"
    one_per = ()

    credits: Annotated[
        int, Number("number of credits", "{} TC", ("credits", "tech credits")), Field(ge=1, le=MOST_GOODS)
    ]

    def points(self, house: EdoHouse) -> int:
        return self.credits // house.credits_per_point

    def check(self, draft: EdoDraft) -> Quote:
        house = draft.view.house
        if not house.credits_per_point:
            raise Refused("In this game no sponsor takes a dividend.")
        if not (points := self.points(house)):
            raise Refused(f"It takes {house.credits_per_point} TC to move your shares by a point.")
        require_contact(draft)
        cost = points * house.credits_per_point
        return Quote(f"Pay a dividend of {cost} TC, for {count(points, 'share point')}.", purse({Good.CREDITS: cost}))


def pay_dividends(turn: EdoTurn) -> None:
    turn.carry_out(Dividend, _pay_dividend)


def _pay_dividend(turn: EdoTurn, given: Given[Dividend]) -> None:
    turn.charge(given, "Dividend")
    turn.state.factions[given.faction].this_turn.dividend_points = given.order.points(turn.state.house)


def _importable(draft: EdoDraft, kind: UnitKind) -> bool:
    return draft.view.house.units[kind].import_price > 0


class Import(Order):
    """Spend tech credits on regular troops, if your share price is high enough. They can act from next turn."""

    kind = "import"
    form = "import {unit}"
    verbs = ("hire",)
    example = "import Regular Infantry"

    unit: Annotated[UnitKind, kinds("military unit", REAL_UNITS, _importable)]

    def check(self, draft: EdoDraft) -> Quote:
        house = draft.view.house
        price = draft.view.colony.share_price
        if not _importable(draft, self.unit):
            raise Refused(f"Only regular troops are imported. `make {self.unit}` instead.")
        if price < house.import_share_price:
            raise Refused(
                f"Your sponsor sends troops at a share price of {house.import_share_price}; yours is {price}."
            )
        require_contact(draft)
        cost = purse({Good.CREDITS: house.units[self.unit].import_price})
        return Quote(f"Import one unit of {self.unit}, for use from next turn.", cost)


def import_troops(turn: EdoTurn) -> None:
    turn.carry_out(Import, _import)


def _import(turn: EdoTurn, given: Given[Import]) -> None:
    colony = turn.state.factions[given.faction]
    turn.charge(given, f"Imports: {given.order.unit}")
    unit = colony.units[colony.add_unit(given.order.unit, colony.base, turn.number)]
    turn.tell(only(given.faction), "imported", SECTION, f"{unit.name} has landed.", weight=Weight.NOTABLE)


def _factors(turn: EdoTurn, faction: FactionId) -> dict[str, int]:
    """What moves a colony's share price this turn, by cause."""
    house = turn.state.house
    colony = turn.state.factions[faction]
    log = colony.this_turn
    vital = [kind for kind, row in house.structures.items() if row.beds or kind is Building.BIOMASS_PLANT]
    well_run = faction not in turn.silent and not log.famine and not log.chaotic
    idle = not log.exported and turn.number > house.grace_turns
    chance = turn.dice.roll(f"market/{faction}", 2 * house.market_swing + 1).total - house.market_swing - 1
    exports = log.exported // house.value_per_point
    if idle:
        exports -= house.no_export_penalty
    is_spread_out = len({one.zone for one in colony.at_work(*vital)}) > 1
    return {
        "exports": exports,
        "management": house.management_points if well_run else -house.management_points,
        "diversity": house.diversity_points if is_spread_out else 0,
        "technology": house.technology_points * len(advanced_kinds(colony, house, log.working)),
        **judge_vision(turn, faction),
        "dividend": log.dividend_points,
        "censure": -house.censure_points if censured_now(turn, colony) else 0,
        "bailout": -house.bailout_points if colony.last_turn.bailed_out else 0,
        "chance": chance,
    }


def move_share_prices(turn: EdoTurn) -> None:
    house = turn.state.house
    visions = {given.faction: given.order.text for given in turn.orders(Vision)}
    for faction, colony in colonies(turn):
        factors = _factors(turn, faction)
        reckoned = sum(factors.values())
        reasons = ", ".join(itemised(factors)) or "a quiet turn"
        ruling = Ruling(
            key=f"shares/{faction}",
            question=f"How far does {colony.name}'s share price move?",
            audience=only(faction),
            default=str(reckoned),
            bounds=(-_WIDEST_MOVE, _WIDEST_MOVE),
            context=f"By the rules: {reasons}.",
            quote=visions.get(faction, ""),
            routine=True,
        )
        move = round(Decimal(turn.ask(ruling)))
        if move != reckoned:
            reasons += f", the board's own view {signed(move - reckoned)}"
        before = colony.share_price
        colony.share_price = max(colony.share_price + move, house.lowest_price)
        colony.this_turn.share_move = colony.share_price - before
        news = f"Your share price {_movement(before, colony.share_price)} {number(colony.share_price)}: {reasons}."
        turn.tell(only(faction), "share-move", SECTION, news, ruling=ruling.key)
        _reward(turn, faction, colony)


def _movement(before: int, after: int) -> str:
    if after == before:
        return "stayed at"
    return f"{'rose' if after > before else 'fell'} {number(abs(after - before))} to"


def _reward(turn: EdoTurn, faction: FactionId, colony: Colony) -> None:
    house = turn.state.house
    earned = (colony.share_price - house.starting_price) // house.reward_step
    steps = range(colony.rewards + 1, earned + 1)
    colony.rewards = max(colony.rewards, earned)
    for step in steps[-_MOST_REWARDS:]:
        mark = house.starting_price + house.reward_step * step
        unit = colony.units[colony.add_unit(UnitKind.INFANTRY, colony.base, turn.number)]
        news = f"Your shares reached {number(mark)}, and your sponsor has sent {unit.name} to guard its investment."
        turn.tell(only(faction), "sponsor-reward", SECTION, news, weight=Weight.NOTABLE)


def close_failures(turn: EdoTurn) -> None:
    house = turn.state.house
    for faction, colony in colonies(turn):
        idle = 0 if colony.this_turn.exported else colony.turns_without_exports + 1
        colony.turns_without_exports = idle
        if not colony.colonists:
            _close(turn, faction, "its last colonist is gone")
        elif idle >= house.closing_turns:
            question = f"{colony.name} has exported nothing for {count(idle, 'turn')}. Is it closed?"
            ruling = Ruling(
                key=f"closure/{faction}",
                question=question,
                audience=only(faction),
                options=_FATES,
                default="close",
                about="On your colony's future:",
            )
            if turn.ask(ruling) == "close":
                _close(turn, faction, f"it exported nothing for {count(idle, 'turn')}")
        elif idle >= house.warning_turns:
            news = f"Export within {count(house.closing_turns - idle, 'turn')}, or your sponsor will close the colony."
            turn.tell(only(faction), "sponsor-warning", SECTION, news, weight=Weight.MAJOR)


def _close(turn: EdoTurn, faction: FactionId, why: str) -> None:
    colony = turn.state.factions[faction]
    colony.active = False
    colony.structures = {}
    colony.kits = {}
    colony.units = {}
    colony.jobs = {}
    colony.markers = {}
    for other in turn.state.factions.values():
        for zone, seen in list(other.sightings.items()):
            if faction in seen:
                del seen[faction]
                if not seen:
                    del other.sightings[zone]
    news = f"{turn.who(faction).either(colony.name, 'your colony')} has been closed down: {why}."
    turn.tell(everyone(faction), "closed", BOARD, news, weight=Weight.MAJOR)


def post_prices(turn: EdoTurn) -> None:
    """Announce the leader and the turn's moves.

    Colonies at one price are listed by name, because what breaks their tie is not public.
    """
    board = sorted((colony for _, colony in colonies(turn)), key=lambda one: (-one.share_price, one.name))
    if not board:
        return
    leaders = [one.name for one in board if one.share_price == board[0].share_price]
    opened = max(one.share_price - one.this_turn.share_move for one in board)
    kept_lead = all(one.share_price - one.this_turn.share_move == opened for one in board[: len(leaders)])
    if len(leaders) > 1:
        verb = "share the lead"
    elif kept_lead:
        verb = "leads"
    else:
        verb = "takes the lead"
    news = f"{listed(leaders, most=4)} {verb} at {number(board[0].share_price)}."
    turn.tell(everyone(), "leader", BOARD, news, weight=Weight.NOTABLE)
    movers = sorted(board, key=lambda one: -one.this_turn.share_move)
    moves = (f"{one.name} {signed(one.this_turn.share_move)}" for one in movers)
    turn.tell(everyone(), "share-prices", BOARD, f"This turn's moves: {', '.join(moves)}.")
