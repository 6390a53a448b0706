"""How a face-off ends: backing down, the fight, its losses and the retreat."""

from collections.abc import Mapping, Sequence

from rules.core.dice import Roll
from rules.core.model import FactionId
from rules.core.turns.events import Weight, only
from rules.core.wording.prose import listed
from rules.new_edo.fences import Fences
from rules.new_edo.forces import Fighter, FighterKind, Force
from rules.new_edo.geography import ZoneId, cell_of, map_of, zone_at
from rules.new_edo.mechanics.casualties import SECTION, destroy_unit, endanger_players, lose_colonists, loss_roll
from rules.new_edo.mechanics.censure import note_attack
from rules.new_edo.state import EdoTurn, Prisoner, where
from rules.new_edo.terms import Attitude, UnitKind
from rules.new_edo.wording import tally


class FaceOff:
    """The meeting of hostile forces in one zone, once the bidding is over."""

    def __init__(
        self,
        turn: EdoTurn,
        zone: ZoneId,
        forces: Sequence[Force],
        fences: Fences,
        present: Mapping[ZoneId, Sequence[FactionId]],
    ) -> None:
        self.turn = turn
        self.world = turn.state
        self.zone = zone
        self.fences = fences
        self.present = present
        self.forces = {force.faction: force for force in forces if force.fighters or self._has_others_here(force)}
        self.story: list[str] = []
        self.rolls: dict[FactionId, list[Roll]] = {}
        self.left: dict[FactionId, ZoneId | None] = {}
        """The sides that gave way, and where to if they had anything that could move."""

    def _has_others_here(self, force: Force) -> bool:
        """Whether a side has raiders or players in the zone, who take no part in the fighting."""
        log = force.colony.this_turn
        colony = force.colony
        raiders = (colony.units[key] for key in log.raiding if key in colony.units and key not in log.withdrawn)
        return self.zone in {one.zone for one in raiders} | {marker.zone for marker in colony.markers.values()}

    def _enemies(self, force: Force) -> list[Force]:
        return [self.forces[key] for key in force.enemies if key in self.forces and key not in self.left]

    def _opposed(self) -> list[Force]:
        return [force for force in self.forces.values() if force.faction not in self.left and self._enemies(force)]

    def _facing(self, force: Force, *, real: bool) -> int:
        """The power that a side's enemies bring against it."""
        return sum(enemy.power_against(force, real=real) for enemy in self._enemies(force))

    def settle(self) -> None:
        """Let sides back down, fight if any are still opposed, and report to each."""
        if not (sides := self._opposed()):
            return
        armed = {force.faction for force in sides if any(one.apparent.armed for one in force.fighters)}
        for force in sides:
            shown = tally(one.looks for one in force.fighters) or "nobody to fight"
            raised = f", raising to tier {force.tier}" if force.tier else ""
            self.story.append(f"{self.turn.who(force.faction)} had {shown}{raised}.")
        for force in [force for force in sides if self._backs_down(force)]:
            self.story.append(f"{self.turn.who(force.faction)} backed down.")
            self._withdraw(force, routed=False)
        fought = any(self._facing(force, real=False) for force in self._opposed())
        if fought:
            self._fight()
        self._mark_contested()
        self._blame_intruders(sides, armed)
        for force in sides:
            self._report(force, fought=fought)

    def _backs_down(self, force: Force) -> bool:
        if force.stance.attitude is Attitude.YIELD:
            return True
        at_home = any(one.zone == self.zone for one in force.colony.structures.values())
        if at_home and force.fighters and force.stance.ratio is None:
            return False
        ratio = force.stance.ratio or self.world.house.default_ratio
        facing = self._facing(force, real=False)
        return facing > 0 and facing >= ratio * force.defence(real=False)

    def _fight(self) -> None:
        sides = self._opposed()
        rout = self.world.house.rout_ratio
        for force in sides:
            self._expose_shams(force)
        sums = {force.faction: (self._facing(force, real=True), force.defence(real=True)) for force in sides}
        if not any(attack for attack, _ in sums.values()):
            return
        losers = [force for force in sides if sums[force.faction][0] > sums[force.faction][1]]
        faced = (
            f"{self.turn.who(faction)} met an attack of {attack} with a defence of {defence}"
            for faction, (attack, defence) in sums.items()
        )
        self.story.append(f"It came to a fight: {listed(faced)}.")
        fallen = {force.faction: self._roll_losses(force, winner=force not in losers) for force in sides}
        cells = {force.faction: self._riot_squads(force) for force in sides if force not in losers}
        for force in sides:
            self._remove_fallen(force, fallen[force.faction], cells)
        for force in losers:
            attack, defence = sums[force.faction]
            routed = attack >= rout * defence
            self.story.append(
                f"{self.turn.who(force.faction).was} driven {'off the map' if routed else 'out of the zone'}."
            )
            self._withdraw(force, routed=routed)

    def _expose_shams(self, force: Force) -> None:
        colony = force.colony
        shams = [one for one in force.fighters if one.sham]
        if shams:
            self.story.append(f"{self.turn.who(force.faction).was} bluffing with {tally(one.looks for one in shams)}.")
        for one in shams:
            force.fighters.remove(one)
            if one.sort is FighterKind.TURRET:
                fake = colony.structures[one.key]
                fake.known_to = sorted({*fake.known_to, *force.enemies})
            else:
                colony.move(one.key, colony.base)
                colony.this_turn.spent.append(one.key)
                colony.this_turn.withdrawn.append(one.key)

    def _roll_losses(self, force: Force, *, winner: bool) -> list[Fighter]:
        fallen = []
        for one in force.fighters:
            row = self.world.house.units[force.colony.units[one.key].kind] if one.sort is FighterKind.UNIT else None
            roll = loss_roll(self.turn, force.faction, one.key, one.looks, row, winner=winner)
            self.rolls.setdefault(force.faction, []).append(roll)
            if roll.passed:
                fallen.append(one)
        return fallen

    def _riot_squads(self, force: Force) -> int:
        colony = force.colony
        units = [one.key for one in force.fighters if one.sort is FighterKind.UNIT]
        return sum(colony.units[one].kind is UnitKind.RIOT_SQUAD for key in units for one in colony.with_contents(key))

    def _remove_fallen(self, force: Force, fallen: Sequence[Fighter], cells: dict[FactionId, int]) -> None:
        """Remove a side's fallen, or make prisoners of them.

        `cells` says how many prisoners each winner can still take.
        """
        colony = force.colony
        house = self.world.house
        fates = []
        for one in fallen:
            force.fighters.remove(one)
            fate = one.looks
            if one.sort is FighterKind.TURRET:
                del colony.structures[one.key]
                colony.this_turn.structures_lost += 1
            elif one.sort is FighterKind.MILITIA:
                lose_colonists(self.turn, force.faction, 1)
            else:
                kind = colony.units[one.key].kind
                captor = next((enemy for enemy in force.enemies if cells.get(enemy)), None)
                if captor and house.units[kind].foot:
                    cells[captor] -= 1
                    until = self.turn.number + house.prison_turns
                    self.world.prisoners.append(Prisoner(kind=kind, owner=force.faction, captor=captor, until=until))
                    fate += f" (taken prisoner by {self.world.name_of(captor)})"
                destroy_unit(self.turn, force.faction, one.key)
            fates.append(fate)
        if fates:
            self.story.append(f"{self.turn.who(force.faction)} lost {tally(fates)}.")

    def _withdraw(self, force: Force, *, routed: bool) -> None:
        colony = force.colony
        log = force.colony.this_turn
        endanger_players(self.turn, force.faction, self.zone)
        units = [key for key, unit in colony.units.items() if unit.zone == self.zone]
        markers = [marker for marker in colony.markers.values() if marker.zone == self.zone]
        refuge = self._refuge(force, routed=routed)
        for key in units:
            unit = colony.units[key]
            unit.zone = refuge
            unit.route = [zone for zone in unit.route if zone != self.zone]
        for marker in markers:
            marker.zone = refuge
        log.spent += units
        log.withdrawn += units
        log.evicted_from.append(self.zone)
        self.left[force.faction] = refuge if units or markers else None

    def _refuge(self, force: Force, *, routed: bool) -> ZoneId:
        continent = self.world.continent
        base = force.colony.base
        if routed:
            edges = (
                (continent.next_map(map_of(self.zone), way), column)
                for way, column in ((1, 0), (-1, continent.side - 1))
            )
            options = [zone_at(region, column, row) for region, column in edges for row in range(continent.side)]
        else:
            options = list(continent.neighbours(self.zone).values())

        def drawbacks(zone: ZoneId) -> tuple[bool, bool, int, int]:
            fences = self.fences
            faction = force.faction
            blocked = bool(fences.between(faction, self.zone, zone)) or fences.bar(faction, self.zone, zone)
            hostile = any(enemy in self.present.get(zone, ()) for enemy in force.enemies)
            detour = abs(cell_of(zone)[1] - cell_of(self.zone)[1]) if routed else 0
            return blocked, hostile, detour, continent.distance(zone, base)

        return min(self.turn.dice.by_lot(f"retreat/{force.faction}/{self.zone}", options), key=drawbacks)

    def _mark_contested(self) -> None:
        """Stop the work and the raids of each side that still faces real arms."""
        for force in self._opposed():
            if any(one.real.armed for enemy in self._enemies(force) for one in enemy.fighters):
                force.colony.this_turn.contested.append(self.zone)
                self.story.append(f"{self.turn.who(force.faction)} could not work there under the enemy's guns.")

    def _blame_intruders(self, sides: Sequence[Force], armed: set[FactionId]) -> None:
        """Note the attacks among the sides.

        To force a colony out of a zone on its own map under arms, or to a deadlock there, is to attack it.
        """
        for host in sides:
            lost_ground = host.faction in self.left or self._enemies(host)
            if host.colony.home == map_of(self.zone) and lost_ground:
                for intruder in sorted(armed.intersection(host.enemies)):
                    note_attack(self.turn, intruder, host.faction, self.zone)

    def _report(self, force: Force, *, fought: bool) -> None:
        colony = force.colony
        rivals = listed(self.world.name_of(key) for key in force.enemies if key in self.forces)
        at = where(self.world, colony, self.zone)
        if force.faction in self.left:
            headline = f"{rivals} forced you out of {at}."
        elif self._enemies(force):
            stance = "are deadlocked" if self.zone in colony.this_turn.contested else "both hold your ground"
            headline = f"You and {rivals} {stance} in {at}."
        else:
            headline = f"You forced {rivals} out of {at}."
        weight = Weight.MAJOR if fought else Weight.NOTABLE
        self.turn.tell(only(force.faction), "face-off", SECTION, headline, weight=weight)
        refuge = self.left.get(force.faction)
        retreat = [f"You fell back to {where(self.world, colony, refuge)}."] if refuge else []
        rolls = self.rolls.get(force.faction, ())
        self.turn.tell(
            only(force.faction),
            "face-off-story",
            SECTION,
            " ".join(self.story + retreat),
            weight=Weight.NOTABLE,
            rolls=rolls,
        )
