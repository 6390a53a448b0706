"""One battle: its rounds, its ruling, and its losses."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from rules.core.dice import Roll
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.turns.rulings import Ruling
from rules.core.wording.persons import together
from rules.core.wording.prose import listed, sentence, shortened
from rules.homebrew.engine.strength import is_open_strength, strength_in
from rules.homebrew.engine.turn import witnesses
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.engine.wording import in_words
from rules.homebrew.formulas.functions import Value, round_half_up
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.vocabulary import ENEMY, SIDE
from rules.homebrew.mechanics.war.marching import TurnMovements
from rules.homebrew.state.provinces import Troops

Forces = dict[FactionId, Troops]

_ATTACKER = "attacker"
_DEFENDER = "defender"
_NEITHER = "neither"
_ROUT = "-rout"
_LONGEST_PLAN = 1500
_IF_OVERRULED = "If you name the other winner, the two sides' losses change places."


@dataclass
class BattleSide:
    """The allies on one side of a battle, and their losses so far."""

    forces: Forces
    """Its leader's first."""
    attacking: bool
    stance: str
    strengths: dict[tuple[FactionId, str], Fraction]
    """Of one unit of each faction's each kind."""
    lost: int = 0

    @property
    def leader(self) -> FactionId:
        return next(iter(self.forces))

    @property
    def left(self) -> Forces:
        """The survivors. The kinds that the rule book lists first fall first, and allies share their losses."""
        left = {faction: dict(troops) for faction, troops in self.forces.items()}
        hits = self.lost
        for kind in dict.fromkeys(kind for _, kind in self.strengths):
            held = {faction: troops[kind] for faction, troops in left.items() if kind in troops}
            total = sum(held.values())
            for faction in sorted(held, key=lambda one: held[one]):
                fallen = min(hits, total) * held[faction] // total
                left[faction][kind] -= fallen
                hits -= fallen
                total -= held[faction]
        return {faction: {kind: n for kind, n in troops.items() if n} for faction, troops in left.items()}

    @property
    def size(self) -> int:
        """How many units it had at the start."""
        return sum(merged(self.forces).values())

    @property
    def strength(self) -> Fraction:
        total = Fraction(0)
        for faction, troops in self.left.items():
            total += sum(self.strengths[faction, kind] * amount for kind, amount in troops.items())
        return total

    def facts(self, called: str, book: RuleBook) -> dict[str, Value]:
        left = merged(self.left)
        figures = {kind: left.get(kind, 0) for kind in book.units}
        figures |= {"attacking": self.attacking, "units": self.size - self.lost, "lost": self.lost}
        facts: dict[str, Value] = {name: Fraction(figure) for name, figure in figures.items()}
        facts |= {"strength": self.strength, "stance": self.stance}
        return {f"{called}.{name}": value for name, value in facts.items()}


def merged(forces: Forces) -> Troops:
    """Several factions' units as one force."""
    total: Counter[str] = Counter()
    for troops in forces.values():
        total.update(troops)
    return dict(total)


class Battle:
    """One battle, which is fought as it is made. It changes nothing on the board."""

    def __init__(
        self, movements: TurnMovements, place: PlaceId, attackers: list[FactionId], defenders: list[FactionId]
    ) -> None:
        self._movements = movements
        self._turn = movements.turn
        self._board = movements.board
        self.place = place
        owner = self._board.places[place].owner
        is_defended = owner in defenders or any(movements.was_there(place, faction) for faction in defenders)
        self.attacker = self._side(attackers, attacking=True)
        self.defender = self._side(defenders, attacking=not is_defended)
        self.label = f"battle/{place}/{attackers[0]}"
        kinds = {kind for side in (self.attacker, self.defender) for _, kind in side.strengths}
        self.has_secrets = not all(is_open_strength(self._board.book, kind) for kind in kinds)
        """Its strengths or its hits rest on a secret, which the dice would give away, if only by their number."""
        self.opening = self._opening(with_strengths=not self.has_secrets)
        """As players read it."""
        self._opening_for_moderators = self._opening(with_strengths=True)
        self.course: list[str] = []
        """What happened, a sentence a round."""
        self.rolls: list[Roll] = []
        self.was_fought = False
        self.winner = self._fight()
        self.is_rout = False
        self.is_called_off = False
        """The moderator turned the attacker back unharmed."""
        self._ask_the_moderator()

    @property
    def loser(self) -> BattleSide:
        return self._other(self.winner)

    def _other(self, side: BattleSide) -> BattleSide:
        return self.defender if side is self.attacker else self.attacker

    def name(self, side: BattleSide) -> str:
        return listed(self._board.names[faction] for faction in side.forces)

    def called(self, side: BattleSide) -> str:
        """A side's name in the account of the battle, where it reads "you"."""
        return together(map(self._turn.who, side.forces))

    def _side(self, factions: list[FactionId], *, attacking: bool) -> BattleSide:
        forces = {faction: self._board.troops(self.place, faction) for faction in factions}
        stance = self._movements.stance(self.place, factions[0])
        strengths = {
            (faction, kind): strength_in(self._turn, faction, self.place, {kind: 1}, attacking=attacking, stance=stance)
            for kind in self._board.book.units
            for faction, troops in forces.items()
            if kind in troops
        }
        return BattleSide(forces, attacking, stance, strengths)

    def _opening(self, *, with_strengths: bool) -> str:
        board = self._board
        geography = self._board.geography
        ground = board.name(self.place)
        if terrain := geography.terrain(self.place):
            ground += f" ({terrain})"
        attacker = self.called(self.attacker)
        defender = self.called(self.defender)
        attackers = self._say_units(self.attacker, with_strength=with_strengths)
        defenders = self._say_units(self.defender, with_strength=with_strengths)
        if self.defender.attacking:
            return f"{attacker}, with {attackers}, ran into {defender}, with {defenders}, in {ground}."
        return f"{attacker} attacked {ground} with {attackers}. {defender} stood there with {defenders}."

    def _say_units(self, side: BattleSide, *, with_strength: bool) -> str:
        """A side's units in words, as in `3 armies (strength 4.5, all out)`."""
        remarks = [f"strength {in_words(side.strength)}"] if with_strength and side.strength != side.size else []
        if side.stance != self._board.book.battles.usual_stance:
            remarks.append(side.stance)
        units = self._board.say(merged(side.forces))
        return f"{units} ({', '.join(remarks)})" if remarks else units

    def _scope_for(self, side: BattleSide, round_: int) -> TurnScope:
        book = self._board.book
        scope = TurnScope.of(
            self._turn, side.leader, f"The battle of {self._board.name(self.place)}", f"{self.label}/{round_}"
        )
        scope.at(self.place).sides = side.facts(SIDE, book) | self._other(side).facts(ENEMY, book)
        return scope

    def _fight(self) -> BattleSide:
        """Play the rounds, and return the winner: the side that stays, or else the stronger.

        A tie is the defender's.
        """
        rules = self._board.book.battles
        sides = (self.attacker, self.defender)
        for round_ in range(1, rules.rounds + 1):
            for side in sides:
                if rules.retreat and self._scope_for(side, round_).holds(rules.retreat):
                    how = "broke off" if self.was_fought else "would not give battle"
                    self.course.append(f"{self.called(side)} {how}.")
                    return self._other(side)
            self._play_round(round_)
            if any(side.lost == side.size for side in sides):
                break
        if not self.course:
            self.course.append("Neither side lost a unit.")
        is_won = self.attacker.strength > self.defender.strength or self.defender.lost == self.defender.size
        return self.attacker if is_won and self.attacker.lost < self.attacker.size else self.defender

    def _play_round(self, round_: int) -> None:
        rules = self._board.book.battles
        sides = (self.attacker, self.defender)
        losses = []
        for side in sides:
            enemy = self._other(side)
            hits = self._scope_for(enemy, round_).roll(rules.hits, public=False)
            self.rolls += hits.by(self.name(enemy))
            self.has_secrets |= not hits.is_open
            losses.append(min(max(int(round_half_up(hits.total)), 0), side.size - side.lost))
        said = []
        for side, lost in zip(sides, losses, strict=True):
            before = Counter(merged(side.left))
            side.lost += lost
            if lost:
                said.append(f"{self.called(side)} lost {self._board.say(before - Counter(merged(side.left)))}")
        if said:
            self.course.append(f"Round {round_}: {listed(said)}." if rules.rounds > 1 else sentence(listed(said)))
        self.was_fought = True

    def _ask_the_moderator(self) -> None:
        board = self._board
        attacker = self.name(self.attacker)
        defender = self.name(self.defender)
        factions = [*self.attacker.forces, *self.defender.forces]
        plans = [
            f"{board.names[one]}: {shortened(plan, _LONGEST_PLAN)}"
            for one in factions
            for plan in self._movements.plans(self.place, one)
        ]
        by_the_dice = _ATTACKER if self.winner is self.attacker else _DEFENDER
        options = {
            _ATTACKER: f"{shortened(attacker, 60)} wins",
            _DEFENDER: f"{shortened(defender, 60)} wins",
            _ATTACKER + _ROUT: f"{shortened(attacker, 50)} wins, and none escape",
            _DEFENDER + _ROUT: f"{shortened(defender, 50)} wins, and none escape",
            _NEITHER: "The attacker turns back, with no losses",
        }
        ruling = Ruling(
            key=self.label,
            question=f"Who wins the battle of {board.name(self.place)}: {attacker} or {defender}?",
            audience=witnesses(self._turn, *factions),
            options=options,
            default=by_the_dice,
            context=" ".join([self._opening_for_moderators, *self.course, _IF_OVERRULED]),
            quote="\n".join(plans),
            about=f"On the battle of {board.name(self.place)}:",
            rolls=tuple(self.rolls),
            scene=board.name(self.place),
            parties=tuple(factions),
            routine=not plans and not board.book.battles.judged,
        )
        if (answer := self._turn.ask(ruling)) != by_the_dice:
            self._overrule(answer)

    def _overrule(self, answer: str) -> None:
        """Take the moderator's result. The dice and the rounds no longer say what happened, so they are dropped."""
        self.rolls = []
        self.is_rout = answer.endswith(_ROUT)
        self.is_called_off = answer == _NEITHER
        self.was_fought = not self.is_called_off
        winner = self.attacker if answer.startswith(_ATTACKER) else self.defender
        if self.is_called_off:
            self.attacker.lost = 0
            self.defender.lost = 0
        elif winner is not self.winner:
            loser = self.winner
            winner.lost, loser.lost = min(loser.lost, winner.size - 1), min(winner.lost, loser.size)
        self.winner = winner
        losses = [
            f"{self.called(side)} lost {self._board.say(Counter(merged(side.forces)) - Counter(merged(side.left)))}"
            for side in (self.attacker, self.defender)
            if side.lost
        ]
        self.course = ["The moderator judged the day."]
        if losses:
            self.course.append(sentence(listed(losses)))
