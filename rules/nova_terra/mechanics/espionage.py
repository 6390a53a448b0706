"""What spies can find out. A false answer is given in the very words of a true one."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from rules.core.arithmetic import rounded
from rules.core.model import FactionId
from rules.core.orders import Quote
from rules.core.orders.slots import Text, choice
from rules.core.turns.events import Weight, only
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Given
from rules.core.wording.persons import Who
from rules.core.wording.prose import count, listed, shortened
from rules.nova_terra.assets import PlaceId
from rules.nova_terra.blanks import OtherNation, foreign_ship
from rules.nova_terra.forces import garrison_at
from rules.nova_terra.geography import Geography
from rules.nova_terra.house import DOLLARS, dollars, share
from rules.nova_terra.mechanics.covert import SECTION, CityMission, Mission, Operations
from rules.nova_terra.mechanics.limpets import ShipMission
from rules.nova_terra.mechanics.voyages import Invade, Voyage
from rules.nova_terra.state import NovaTurn, World
from rules.nova_terra.view import NovaDraft


class Secret(StrEnum):
    TREASURY = "treasury"
    COVERT_OPERATIONS = "covert operations"
    WAR_ORDERS = "war orders"


_SECRET = choice(
    "secret",
    Secret,
    {
        Secret.TREASURY: ("money",),
        Secret.COVERT_OPERATIONS: ("spies", "missions"),
        Secret.WAR_ORDERS: ("war plans", "fleet movements"),
    },
)


class Espionage(Mission):
    nation: OtherNation

    def target(self, world: World) -> FactionId:
        return self.nation

    def title(self, world: World) -> str:
        target = Who(self.nation, world.name_of(self.nation))
        return f"espionage {target.either('in', 'against')} {target}"


class Spy(Espionage):
    """Send a spy to learn one fact about a nation. The answer may be false, and the target may notice."""

    kind = "spy"
    form = "spy on {nation} [about {secret}]"
    verbs = ("spy", "espionage")
    extra_words = "against"
    example = "spy on Corvane about treasury"

    secret: Annotated[Secret, _SECRET] = Secret.TREASURY

    def check(self, draft: NovaDraft) -> Quote:
        return self.priced(draft, f"Spy on {draft.view.others[self.nation]}'s {self.secret}.")


class Investigate(Espionage):
    """Have a spy answer a factual question of your own, through the moderator. If none answers, it is refunded."""

    kind = "investigate"
    form = "investigate {nation}: {question}"
    verbs = ("spy", "ask", "espionage")
    example = "investigate Corvane: who have they lent money to?"

    question: Annotated[str, Text("question")]

    def check(self, draft: NovaDraft) -> Quote:
        return self.priced(draft, f"Put your question to a spy in {draft.view.others[self.nation]}.")


class Shadow(ShipMission):
    """Have a spy find where a foreign ship is, and in what condition. The answer may be false."""

    kind = "shadow"
    form = "shadow {ship}"
    verbs = ("locate", "track")
    example = "shadow Valiant of Corvane"

    def title(self, world: World) -> str:
        return f"espionage on {self.ship_name(world)}"

    def check(self, draft: NovaDraft) -> Quote:
        return self.priced(draft, f"Find {self.ship_as_known(draft)}.")


class Scout(CityMission):
    """Have a spy count the ships and marines that a city's holder has there. The answer may be false."""

    kind = "scout"
    form = "scout {city}"
    verbs = ("reconnoitre", "reconnoiter", "recon")
    extra_words = "forces"
    example = "scout Keelhaul"

    def title(self, world: World) -> str:
        return f"espionage in {Geography.of(world).name(self.city)}"

    def check(self, draft: NovaDraft) -> Quote:
        return self.priced(draft, f"Count the forces at {draft.view.geography.name(self.city)}.")


@dataclass(frozen=True, slots=True)
class _Informant:
    """A spy, who may have been misled."""

    turn: NovaTurn
    given: Given[Mission]
    is_true: bool

    @property
    def label(self) -> str:
        return f"lie/{self.given.faction}/{self.given.fingerprint}"

    def figure(self, amount: Decimal | int, places: int = 0) -> Decimal:
        """The amount as the spy gives it: skewed, if he was misled."""
        if self.is_true:
            return Decimal(amount)
        house = self.turn.state.house
        sizes = max(house.most_skew - house.least_skew, 0) + 1
        extra, upward = divmod(self.turn.dice.roll(self.label, 2 * sizes).total - 1, 2)
        skew = (house.least_skew + extra) * (1 if upward else -1)
        return rounded(share(100 + skew, Decimal(amount)), places)

    def wrong(self, options: Sequence[str], truth: Sequence[str]) -> list[str]:
        """False answers drawn from the options: as many as the truth has, and none of them in it."""
        others = [option for option in options if option not in truth]
        return self.turn.dice.by_lot(self.label, others)[: max(len(truth), 1)]

    def report(self, answer: str) -> None:
        text = f"Your spy reports that {answer}."
        self.turn.tell(only(self.given.faction), "spy-report", SECTION, text, weight=Weight.NOTABLE, secret_roll=True)


def spy(operations: Operations, given: Given[Spy], is_true: bool) -> None:
    source = _Informant(operations.turn, given, is_true)
    world = operations.turn.state
    target = given.order.nation
    if given.order.secret is Secret.TREASURY:
        answer = f"has {dollars(source.figure(world.factions[target].balance(DOLLARS), 2))} in its treasury"
    elif given.order.secret is Secret.COVERT_OPERATIONS:
        answer = _covert_work(source, operations, target)
    else:
        answer = _war_orders(source, target)
    source.report(f"{world.name_of(target)} {answer}")


def _covert_work(source: _Informant, operations: Operations, target: FactionId) -> str:
    turn = source.turn
    world = turn.state
    # The spending itself is in the public Turn Report, so only its targets are worth a lie.
    spent = -sum(line.amount for line in turn.ledger if line.faction == target and line.reason.startswith(SECTION))
    victims = sorted({mission.order.target(world) for mission in operations.missions if mission.faction == target})
    if not source.is_true and spent:
        victims = source.wrong([key for key in turn.factions if key != target], victims)
    against = listed(str(turn.who(victim)) for victim in sorted(victims, key=world.name_of)) or "nobody"
    return f"spent {dollars(spent)} on covert work this turn, with missions against {against}"


def _war_orders(source: _Informant, target: FactionId) -> str:
    world = source.turn.state
    geography = Geography.of(world)
    orders = [given.order for given in source.turn.orders(Voyage) if given.faction == target]
    places: list[PlaceId] = sorted({order.destination for order in orders})
    invading = any(isinstance(order, Invade) for order in orders)
    if not source.is_true:
        enemies = [other for other, relation in world.relations_of(target).items() if relation.war]
        plausible = [key for faction in enemies or [target] for key in world.factions[faction].cities]
        places = source.wrong(plausible, places)
        invading = bool(enemies) and not invading
    if not places:
        return "is moving no ships this turn"
    purpose = "and to invade" if invading else "but not to invade"
    return f"is sending ships to {listed(sorted(map(geography.name, places)))}, {purpose}"


def shadow(operations: Operations, given: Given[Shadow], is_true: bool) -> None:
    source = _Informant(operations.turn, given, is_true)
    world = operations.turn.state
    faction, key = foreign_ship(given.order.ship)
    nation = world.factions[faction]
    name = given.order.ship_name(world)
    if (ship := nation.ships.get(key)) is None:
        source.report(f"{name} has sunk")
        return
    place = ship.place
    if not is_true and (elsewhere := source.wrong(list(nation.cities), [ship.place])):
        place = elsewhere[0]
    source.report(f"{name} lies at {Geography.of(world).name(place)}, at {min(source.figure(ship.condition), 100)}%")


def scout(operations: Operations, given: Given[Scout], is_true: bool) -> None:
    source = _Informant(operations.turn, given, is_true)
    world = operations.turn.state
    city = given.order.city
    nation = world.factions[given.order.target(world)]
    ships = source.figure(sum(ship.place == city and ship.launched for ship in nation.ships.values()))
    marines = source.figure(garrison_at(nation, city))
    found = f"{count(ships, 'ship')} and {count(marines, 'company')} of marines under arms"
    source.report(f"{nation.name} has {found} at {Geography.of(world).name(city)}")


def investigate(operations: Operations, given: Given[Investigate], is_true: bool) -> None:
    turn = operations.turn
    order = given.order
    sponsor = turn.state.name_of(given.faction)
    target = turn.state.name_of(order.nation)
    key = f"investigate/{given.faction}/{given.fingerprint}"
    answer = turn.ask(
        Ruling(
            key=key,
            question=f"What does {sponsor}'s spy report from {target}?",
            audience=only(given.faction),
            default="",
            context="The mission worked: answer truly." if is_true else "The spy was misled: give a believable lie.",
            quote=order.question,
        )
    )
    asked = f"“{shortened(order.question, 120)}”"
    if answer:
        text = f"Your spy in {target} answers {asked}"
        turn.tell(
            only(given.faction),
            "spy-report",
            SECTION,
            text,
            weight=Weight.NOTABLE,
            quote=answer,
            ruling=key,
            secret_roll=True,
        )
    else:
        turn.earn(given.faction, DOLLARS, given.quote.cost[DOLLARS], f"{SECTION}: refund")
        text = f"No answer came to {asked}, so it cost you nothing."
        turn.tell(only(given.faction), "spy-refunded", SECTION, text, ruling=key)
