"""The fighting of a turn: marches, then battles, then captures, then retreats."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.turns.events import Weight, everyone, only
from rules.core.wording.persons import together
from rules.core.wording.prose import count, listed
from rules.homebrew.engine.strength import strength_in
from rules.homebrew.engine.turn import map_in, witnesses
from rules.homebrew.house.vocabulary import ENEMY, PLACE, SIDE
from rules.homebrew.mechanics.war.fighting import Battle, merged
from rules.homebrew.mechanics.war.marching import TurnMovements
from rules.homebrew.state.provinces import Province
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.toolkit.mechanic import Mechanic
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter

SECTION = "Battles"
CONQUESTS = "The map"


def wage_war(turn: HomebrewTurn) -> None:
    """Move all units, fight the battles, and report who holds what."""
    movements = TurnMovements(turn)
    movements.march()
    board = movements.board
    occupied = sorted({place for faction in turn.factions for place in board.garrisons(faction)}, key=int)
    battles = [battle for place in occupied for battle in _fight_out(movements, place)]
    captures = [(place, board.places[place], taker) for place in occupied if (taker := _taker(movements, place))]
    for place, _, taker in captures:
        board.give(place, taker)
    endings = [_retreat(movements, battle) for battle in battles]
    sights = {faction: board.in_sight_of(faction) for faction in turn.factions} if battles else {}
    for battle, ending in zip(battles, endings, strict=True):
        _report_battle(turn, battle, ending, sights)
    _report_captures(turn, captures)
    _send_home(movements)
    fought_in = {battle.place for battle in battles}
    turn.state.journeys = [journey for journey in turn.state.journeys if journey.at not in fought_in]


def _fight_out(movements: TurnMovements, place: PlaceId) -> Iterator[Battle]:
    """Fight until no enemies share the place. The losers are off the board until they retreat."""
    board = movements.board
    while sides := _sides(movements, place):
        battle = Battle(movements, place, *sides)
        for side in (battle.attacker, battle.defender):
            for faction, troops in side.forces.items():
                board.remove_troops(place, faction, troops)
        for faction, troops in battle.winner.left.items():
            board.add_troops(place, faction, troops)
        board.update(place, last_battle=movements.turn.number)
        yield battle


def _sides(movements: TurnMovements, place: PlaceId) -> tuple[list[FactionId], list[FactionId]] | None:
    """The attackers and the defenders. The owner defends, or else whoever was there, or else the largest force."""
    province = movements.board.places[place]
    relations = movements.relations
    at_war = [faction for faction in province.units if relations[faction].enemies_in(province)]
    if not at_war:
        return None
    by_size = sorted(
        movements.turn.dice.by_lot(f"sides/{place}", at_war), key=lambda one: -sum(province.units[one].values())
    )
    defender = min(by_size, key=lambda one: (one != province.owner, not movements.was_there(place, one)))
    attackers: list[FactionId] = []
    for faction in filter(relations[defender].fights, by_size):
        if not any(map(relations[faction].fights, attackers)):
            attackers.append(faction)
    defenders = [defender]
    for faction in filter(relations[attackers[0]].fights, by_size):
        if faction != defender and not any(map(relations[faction].fights, defenders)):
            defenders.append(faction)
    return attackers, defenders


def _taker(movements: TurnMovements, place: PlaceId) -> FactionId | None:
    """The strongest of those that can take the place. Equals leave it disputed."""
    turn = movements.turn
    board = movements.board
    units = board.places[place].units
    able = [faction for faction in units if movements.relations[faction].can_take(board, place)]
    if len(able) < 2:
        return next(iter(able), None)
    strengths = {faction: strength_in(turn, faction, place, units[faction]) for faction in able}
    strongest = [faction for faction in able if strengths[faction] == max(strengths.values())]
    if len(strongest) == 1:
        return strongest[0]
    rivals = together(map(turn.who, strongest))
    text = f"{rivals} stand in {board.name(place)} in equal force, so it is disputed."
    turn.tell(witnesses(turn, *able), "disputed", CONQUESTS, text, weight=Weight.NOTABLE)
    return None


def _retreat(movements: TurnMovements, battle: Battle) -> list[str]:
    """Put the loser's survivors back on the board, and say what became of them."""
    board = movements.board
    lines = []
    for faction, troops in battle.loser.left.items():
        if not troops:
            continue
        units = f"{movements.turn.who(faction).whose} {board.say(troops)}"
        refuge = None if battle.is_rout else _refuge(movements, battle.place, faction)
        if battle.is_called_off:
            refuge = refuge or _nearest_home(movements, battle.place, faction)
        if refuge:
            board.add_troops(refuge, faction, troops)
            lines.append(f"{units} fell back to {board.name(refuge)}.")
        else:
            verb = "was" if sum(troops.values()) == 1 else "were"
            lines.append(f"{units} had no way out, and {verb} captured.")
    return lines


def _refuge(movements: TurnMovements, place: PlaceId, faction: FactionId) -> PlaceId | None:
    """Where a loser retreats to: where it came from, else its own land, else any open place next door."""
    board = movements.board
    relations = movements.relations[faction]
    geography = movements.board.geography
    beside = geography.seas_beside(place) if place in geography.seas else geography.land_beside(place)
    ways = [*movements.came_from(place, faction), *sorted(beside, key=lambda one: board.places[one].owner != faction)]
    for way in ways:
        province = board.places[way]
        if relations.may_enter(province) and not relations.must_halt_in(province):
            return way
    return None


def _nearest_home(movements: TurnMovements, place: PlaceId, faction: FactionId) -> PlaceId | None:
    """The nearest of its own places that has no enemy or, for ships, the nearest such sea."""
    board = movements.board
    relations = movements.relations[faction]
    geography = movements.board.geography
    homes = sorted(geography.seas, key=int) if place in geography.seas else board.owned(faction)
    distances = geography.distances_from(place)
    safe = (home for home in homes if not relations.enemies_in(board.places[home]))
    return min(safe, key=lambda one: distances.get(one, len(board.places)), default=None)


def _report_battle(
    turn: HomebrewTurn, battle: Battle, ending: list[str], sights: Mapping[FactionId, frozenset[PlaceId] | None]
) -> None:
    """Tell the whole account to those who fought, and the upshot to those who can see the place."""
    name = map_in(turn).name(battle.place)
    winner = battle.called(battle.winner)
    loser = battle.called(battle.loser)
    upshot = f"{winner} beat {loser} in {name}." if battle.was_fought else f"{loser} gave way to {winner} in {name}."
    if not merged(battle.winner.left):
        upshot = f"{winner} and {loser} destroyed each other in {name}."
    fighters = [*battle.attacker.forces, *battle.defender.forces]
    account = " ".join([upshot, battle.opening, *battle.course, *ending])
    turn.tell(
        only(*fighters),
        "battle",
        SECTION,
        account,
        weight=Weight.MAJOR,
        rolls=() if battle.has_secrets else battle.rolls,
        ruling=battle.label,
        secret_roll=battle.has_secrets and bool(battle.rolls),
    )
    onlookers = [
        faction for faction, seen in sights.items() if seen and battle.place in seen and faction not in fighters
    ]
    audience = everyone() if witnesses(turn).public else only(*onlookers)
    if audience.public or onlookers:
        turn.tell(
            audience,
            "battle-news",
            SECTION,
            upshot,
            weight=Weight.MAJOR if battle.was_fought else Weight.NOTABLE,
            ruling=battle.label,
        )


def _report_captures(turn: HomebrewTurn, captures: Iterable[tuple[PlaceId, Province, FactionId]]) -> None:
    board = map_in(turn)
    taken = defaultdict(list)
    for place, before, taker in captures:
        taken[taker, before.owner].append(f"{board.name(place)} (the capital)" if before.capital else board.name(place))
    for (taker, loser), names in taken.items():
        if loser:
            text = f"{turn.who(taker)} took {listed(names)} from {turn.who(loser)}."
            turn.tell(witnesses(turn, taker, loser), "conquest", CONQUESTS, text, weight=Weight.MAJOR)
        else:
            turn.tell(
                witnesses(turn, taker),
                "occupied",
                CONQUESTS,
                f"{turn.who(taker)} occupied {listed(names)}.",
                weight=Weight.NOTABLE,
            )


def _send_home(movements: TurnMovements) -> None:
    """Send units in land that is closed to them, as after a peace, to their nearest own place with no enemy."""
    turn = movements.turn
    board = movements.board
    for faction, relations in movements.relations.items():
        for place in board.garrisons(faction):
            if relations.may_enter(board.places[place]):
                continue
            home = _nearest_home(movements, place, faction)
            troops = board.troops(place, faction)
            board.remove_troops(place, faction, troops)
            if home:
                board.add_troops(home, faction, troops)
            fate = f"went home to {board.name(home)}" if home else "had no home to go to, and disbanded"
            text = f"{board.name(place)} is closed to you, so your {board.say(troops)} there {fate}."
            turn.tell(only(faction), "sent-home", "Movement", text, weight=Weight.NOTABLE)


def _check_rules(checker: RuleChecker) -> None:
    book = checker.book
    if not book.units:
        return
    if book.map:
        checker.formula("battles.hits", book.battles.hits, [PLACE, SIDE, ENEMY], dice=True)
        checker.formula("battles.retreat", book.battles.retreat, [PLACE, SIDE, ENEMY], dice=True)
    for subject in (PLACE, SIDE, ENEMY):
        if not book.vocabulary.subject_of(subject):
            checker.problems.append(
                f"units: a game with units needs the word `{subject}`; rename what has it as its key"
            )


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    if not writer.book.units:
        return
    rules = writer.book.battles
    stances = listed(rules.stances, "or")
    lines = [
        f"Enemies that end the turn in one place fight for up to {count(rules.rounds, 'round')}.",
        f"In each, both sides destroy {writer.formula(rules.hits)} of the other's units.",
        f"Units fall in this order: {listed(unit.plural_name.lower() for unit in writer.book.units.values())}.",
        f"Before each round, a side gives up the field if {writer.formula(rules.retreat)}." if rules.retreat else "",
        "After the last round the stronger side wins, and the defender wins a tie.",
        "The loser falls back the way that it came, or to an open place next door. With no way out, it is captured.",
        f"An order to move or hold can name a stance: {stances}. The first is the usual one." if stances else "",
        "Write a plan after a colon, and the moderator reads it before confirming or changing the result.",
    ]
    yield SECTION, lines


MECHANIC = Mechanic(check_rules=_check_rules, topics=_topics)
