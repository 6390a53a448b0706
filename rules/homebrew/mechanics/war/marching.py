"""Carries out every faction's moves together, a border at a time."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count as counting

from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Given
from rules.homebrew.engine.relations import Relations
from rules.homebrew.engine.routes import Leg, find_route, only_from, room_in, speed_of
from rules.homebrew.engine.strength import strength_in
from rules.homebrew.engine.turn import map_in, position_in
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.engine.wording import sentences
from rules.homebrew.mechanics.war.orders import Disband, Hold, Move, detachments_of
from rules.homebrew.state.provinces import Journey, Troops
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.unit_planner import Detachment

SECTION = "Movement"


@dataclass
class MarchingForce:
    """A force on the move."""

    faction: FactionId
    troops: Troops
    trail: list[PlaceId]
    """From where it set out to where it is."""
    legs: list[Leg]
    """Those still ahead."""
    speed: int
    stance: str
    plan: str
    halted: str = ""
    """Why it goes no further, to finish a sentence."""

    @property
    def at(self) -> PlaceId:
        return self.trail[-1]


class TurnMovements:
    """Where this turn's orders put everyone, and how they mean to fight there."""

    def __init__(self, turn: HomebrewTurn) -> None:
        self.turn = turn
        self.board = map_in(turn)
        self.relations = {faction: Relations(position_in(turn, faction)) for faction in turn.factions}
        self._holds = {(given.order.place, given.faction): given.order for given in turn.orders(Hold)}
        self._forces: list[MarchingForce] = []
        self._ended_in: defaultdict[tuple[PlaceId, FactionId], list[MarchingForce]] = defaultdict(list)
        self._ordered: Counter[tuple[FactionId, PlaceId, str]] = Counter()
        self._room: dict[tuple[FactionId, PlaceId], int] = {}

    def came_from(self, place: PlaceId, faction: FactionId) -> list[PlaceId]:
        return [force.trail[-2] for force in self._ended_in[place, faction] if len(force.trail) > 1]

    def was_there(self, place: PlaceId, faction: FactionId) -> bool:
        """Whether any of its units in the place did not just arrive."""
        arrived = sum(sum(one.troops.values()) for one in self._ended_in[place, faction] if len(one.trail) > 1)
        return sum(self.board.troops(place, faction).values()) > arrived

    def stance(self, place: PlaceId, faction: FactionId) -> str:
        """A faction's stance in a place: that of an order to hold, or else of the largest force that names one."""
        hold = self._holds.get((place, faction))
        forces = sorted(self._ended_in[place, faction], key=lambda force: -sum(force.troops.values()))
        named = [hold.named_stance if hold else "", *(force.stance for force in forces)]
        return next(filter(None, named), self.board.book.battles.usual_stance)

    def plans(self, place: PlaceId, faction: FactionId) -> list[str]:
        hold = self._holds.get((place, faction))
        written = [hold.text if hold else "", *(force.plan for force in self._ended_in[place, faction])]
        return list(dict.fromkeys(filter(None, written)))

    def march(self) -> None:
        """Disband, and then move every force as far as it gets in this turn."""
        self.turn.carry_out(Disband, self._disband)
        self._note_room()
        self.turn.carry_out(Move, self._set_out)
        for journey in self.turn.state.journeys:
            self._go_on(journey)
        for step in counting(1):
            moving = [one for one in self._forces if one.legs and not one.halted and one.speed >= step]
            if not moving:
                break
            self._advance(moving)
        for force in self._forces:
            self._ended_in[force.at, force.faction].append(force)
        self._report()

    def _note_room(self) -> None:
        board = self.board
        for faction, relations in self.relations.items():
            for sea in board.garrisons(faction):
                if sea in board.geography.seas and not relations.enemies_in(board.places[sea]):
                    self._room[faction, sea] = room_in(board.book, board.troops(sea, faction))

    def _take(self, faction: FactionId, place: PlaceId, wanted: Troops) -> Troops:
        """As many of the wanted units as are there with no other orders. An order to raise them may have failed."""
        held = self.board.troops(place, faction)
        taken = {}
        for kind, amount in wanted.items():
            if (free := min(amount, held.get(kind, 0) - self._ordered[faction, place, kind])) > 0:
                taken[kind] = free
        return taken

    def _disband(self, turn: HomebrewTurn, given: Given[Disband]) -> None:
        place = given.order.place
        if not (troops := self._take(given.faction, place, detachments_of(given.quote)[0].troops)):
            raise Refused("By then they were no longer there.")
        self.board.remove_troops(place, given.faction, troops)
        text = f"You disbanded {self.board.say(troops)} in {self.board.name(place)}."
        turn.tell(only(given.faction), "disbanded", SECTION, text)

    def _set_out(self, turn: HomebrewTurn, given: Given[Move]) -> None:
        order = given.order
        formed = [self._form(given.faction, one, order.named_stance, order.text) for one in detachments_of(given.quote)]
        if not any(formed):
            raise Refused("By then they were no longer there.")

    def _form(self, faction: FactionId, detachment: Detachment, stance: str, plan: str) -> bool:
        route = detachment.route
        troops = self._take(faction, route.origin, detachment.troops)
        if troops:
            self._ordered.update({(faction, route.origin, kind): amount for kind, amount in troops.items()})
            self._forces.append(
                MarchingForce(faction, troops, [route.origin], list(route.legs), detachment.speed, stance, plan)
            )
        return bool(troops)

    def _go_on(self, journey: Journey) -> None:
        """Continue a march from an earlier turn. The way is found afresh, on the map as the faction knows it."""
        faction = journey.faction
        troops = self._take(journey.faction, journey.at, journey.units)
        if not troops or faction not in self.relations or (journey.at, faction) in self._holds:
            return
        scope = TurnScope.of(self.turn, faction, "A march", "speed")
        size = sum(troops.values())
        known = self.board if self.board.in_sight_of(faction) is None else self.board.as_known_to(faction)
        route = find_route(
            known,
            self.relations[faction],
            [*journey.via, journey.destination],
            only_from(journey.at),
            lambda sea: self._room.get((faction, sea), 0) >= size,
            scope.work,
        )
        if route:
            detachment = Detachment(troops, route.resuming([journey], troops), speed_of(scope, troops))
            self._form(faction, detachment, journey.stance, journey.plan)
        else:
            start, end = map(self.board.name, (journey.at, journey.destination))
            text = f"Your march from {start} to {end} has no open way."
            self.turn.tell(only(faction), "march-ended", SECTION, text, weight=Weight.NOTABLE)

    def _advance(self, moving: list[MarchingForce]) -> None:
        board = self.board
        toiling = [force for force in moving if force.legs[0].steps > 1]
        moving = [force for force in moving if force.legs[0].steps == 1]
        for force in toiling:
            force.legs[0] = replace(force.legs[0], steps=force.legs[0].steps - 1)
        for force in moving:
            force.halted = self._obstacle(force)
        self._meet_at_borders([force for force in moving if not force.halted])
        moving = [force for force in moving if not force.halted]
        for force in moving:
            board.move_troops(force.faction, force.troops, force.at, force.legs[0].to)
            force.trail.append(force.legs.pop(0).to)
        for force in moving:
            if force.legs and self.relations[force.faction].must_halt_in(board.places[force.at]):
                force.halted = "in the face of the enemy"

    def _obstacle(self, force: MarchingForce) -> str:
        """What keeps it from its next step. If nothing does, it takes its room on the ferries."""
        board = self.board
        leg = force.legs[0]
        size = sum(force.troops.values())
        if not self.relations[force.faction].may_enter(board.places[leg.to]):
            return f"as {board.name(leg.to)} is closed to you"
        for sea in leg.ferried_over:
            if self._room.get((force.faction, sea), 0) < size:
                return f"for want of a safe ferry over {board.name(sea)}"
        for sea in leg.ferried_over:
            self._room[force.faction, sea] -= size
        return ""

    def _meet_at_borders(self, moving: list[MarchingForce]) -> None:
        """Halt the weaker of enemies that would pass each other. Between equals that is drawn by lot."""
        crossing: defaultdict[tuple[PlaceId, PlaceId], defaultdict[FactionId, list[MarchingForce]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for force in moving:
            crossing[force.at, force.legs[0].to][force.faction].append(force)
        for (start, end), factions in crossing.items():
            for faction, forces in factions.items():
                for other, theirs in crossing.get((end, start), {}).items():
                    if self.relations[faction].fights(other) and self._gives_way(forces, theirs):
                        for force in forces:
                            force.halted = f"as {self.board.names[other]} came the other way"

    def _gives_way(self, forces: list[MarchingForce], theirs: list[MarchingForce]) -> bool:
        """Whether `forces` halt for an enemy that comes the other way. The weaker side does, and lots settle a tie."""
        ours = self._strength_on_arrival(forces)
        others = self._strength_on_arrival(theirs)
        if ours != others:
            return ours < others
        return self.turn.dice.by_lot("crossing", (forces[0].faction, theirs[0].faction))[1] == forces[0].faction

    def _strength_on_arrival(self, forces: list[MarchingForce]) -> Fraction:
        each = (strength_in(self.turn, one.faction, one.legs[0].to, one.troops, stance=one.stance) for one in forces)
        return sum(each, Fraction(0))

    def _report(self) -> None:
        """Tell each faction of its moves, and keep those that are not over for the next turn."""
        board = self.board
        lines = defaultdict(list)
        journeys = []
        for force in self._forces:
            units = board.say(force.troops)
            start = board.name(force.trail[0])
            end = board.name(force.at)
            if len(force.trail) > 1:
                line = f"{units} moved from {start} to {end}"
                if force.halted:
                    line += f", halting {force.halted}"
            elif force.halted:
                line = f"{units} stayed in {start}, {force.halted}"
            else:
                line = f"{units} made slow going from {start}"
            if force.legs and not force.halted:
                destination = force.legs[-1].to
                line += f", bound for {board.name(destination)}"
                journeys.append(
                    Journey(
                        faction=force.faction,
                        at=force.at,
                        destination=destination,
                        via=tuple(leg.to for leg in force.legs if leg.is_waypoint),
                        units=force.troops,
                        stance=force.stance,
                        plan=force.plan,
                        entering=force.legs[0].to,
                        steps_left=force.legs[0].steps,
                    )
                )
            lines[force.faction].append(line)
        self.turn.state.journeys = journeys
        for faction, said in lines.items():
            self.turn.tell(only(faction), "moved", SECTION, sentences(*said))
