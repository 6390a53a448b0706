"""Battles, at sea and then on land."""

from dataclasses import dataclass
from decimal import Decimal

from rules.core.arithmetic import divide_up
from rules.core.dice.contests import Contest, contest, winning_chance
from rules.core.model import FactionId
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Given
from rules.core.wording.persons import Who
from rules.core.wording.prose import count, indefinite, listed, number, percent, sentence
from rules.shiva.forces import boosted, land_strength, sea_strength
from rules.shiva.house import ShivaHouse
from rules.shiva.mechanics.attacks import Attack, PlanDefence, SendConquistadors, claim_battlefield
from rules.shiva.mechanics.conquest import capture
from rules.shiva.mechanics.deployment import troops_in
from rules.shiva.mechanics.service import record_battle
from rules.shiva.mechanics.spending import require_funded, spend
from rules.shiva.mechanics.wars import defender_of
from rules.shiva.state import CityOrLand, Expedition, Nation, ShivaTurn, Troops
from rules.shiva.terms import Centre, Office, Origin, Stat

SECTION = "Battles"


@dataclass(frozen=True, slots=True)
class _BattleSide:
    faction: FactionId | None
    """None for natives."""
    name: str
    units: int
    strength: Decimal

    @property
    def called(self) -> str:
        """Its name in the news, where a nation reads "you"."""
        return str(Who(self.faction, self.name)) if self.faction else self.name


@dataclass(frozen=True, slots=True)
class _BattleResult:
    contest: Contest
    attacker_losses: int
    defender_losses: int


def losses(smaller_side: int, house: ShivaHouse) -> tuple[int, int]:
    """The winner's losses and the loser's, which go by the size of the smaller side."""
    return smaller_side * house.winner_losses // 100, divide_up(smaller_side * house.loser_losses, 100)


def fight_battles(turn: ShivaTurn) -> None:
    """Fight each attack, then bring the armies home or leave them to hold what they won."""
    for given in turn.orders(Attack):
        nation = turn.state.factions[given.faction]
        if expedition := nation.so_far.afield.get(given.order.target):
            _fight_attack(turn, given, expedition)
    # Only now, or an army would be home in time to defend in some turns and not in others, as the lots fell.
    for given in turn.orders(Attack):
        _end_expedition(turn, given)
    for plan in turn.orders(PlanDefence):
        if not turn.state.factions[plan.faction].so_far.fought:
            turn.tell(only(plan.faction), "defend", "Forces", "No battle put your plan of defence to the test.")


def _fight_attack(turn: ShivaTurn, given: Given[Attack], expedition: Expedition) -> None:
    """Fight one attack: at sea if there is a fleet to meet, then on land."""
    world = turn.state
    order = given.order
    nation = world.factions[given.faction]
    place = world.place(order.target)
    defender = defender_of(world, place, given.faction)
    enemy_fleet = world.factions[defender].squadrons if defender else 0
    if defender and expedition.squadrons and enemy_fleet:
        won_at_sea = _fight_at_sea(turn, given, expedition, place, defender)
        if not won_at_sea and order.is_landing(nation, world):
            return
    elif not expedition.troops.size:
        turn.tell(
            only(given.faction), "no-battle", SECTION, f"Your squadrons found no fleet to fight off {place.name}."
        )
    if expedition.troops.size and _fight_on_land(turn, given, expedition.troops, place, defender):
        capture(turn, given.faction, place)


def _fight_at_sea(
    turn: ShivaTurn, given: Given[Attack], expedition: Expedition, place: CityOrLand, defender: FactionId
) -> bool:
    """Fight and report a sea battle, and return whether the attacker won."""
    world = turn.state
    enemy = world.factions[defender]

    def fleet(faction: FactionId, squadrons: int) -> _BattleSide:
        nation = world.factions[faction]
        strength = sea_strength(squadrons, nation.stats, nation.skill(Office.CAPTAIN), world.house)
        return _BattleSide(faction, nation.name, squadrons, strength)

    attack = fleet(given.faction, expedition.squadrons)
    defence = fleet(defender, enemy.squadrons)
    result = _fight(turn, given, Stat.NAVY, place, attack, defence)
    expedition.squadrons -= result.attacker_losses
    enemy.squadrons -= result.defender_losses
    attacker = turn.who(given.faction)
    host = turn.who(defender)
    if result.contest.won:
        outcome = f"{attacker} beat {host.whose} fleet off {place.name}."
    else:
        is_landing = given.order.is_landing(world.factions[given.faction], world)
        foiled = ", and the landing was abandoned" if is_landing else ""
        outcome = f"{host} beat off {attacker.whose} fleet at {place.name}{foiled}."
    _report(turn, Stat.NAVY, place, outcome, attack, defence, result)
    return result.contest.won


def _defenders(nation: Nation, place: CityOrLand) -> list[Troops]:
    defenders = [troops_in(nation, place.id)]
    if place.region is nation.home:
        defenders.append(nation.army)
    return defenders


def _fight_on_land(
    turn: ShivaTurn, given: Given[Attack], troops: Troops, place: CityOrLand, defender: FactionId | None
) -> bool:
    """Fight and report a land battle, and return whether the attacker won."""
    world = turn.state
    house = world.house

    def army(faction: FactionId, force: Troops, ground: int) -> _BattleSide:
        nation = world.factions[faction]
        strength = land_strength(force, nation.stats, nation.skill(Office.GENERAL), house)
        return _BattleSide(faction, nation.name, force.size, boosted(strength, ground))

    guards = _defenders(world.factions[defender], place) if defender else []
    whole = Troops()
    for guard in guards:
        whole.join(guard)
    attack = army(given.faction, troops, 0)
    if defender:
        whole.colonial += world.factions[defender].militia(place.id, house)
        defence = army(defender, whole, house.home_ground if place.owner == defender else 0)
    else:
        natives = house.natives(place.region)
        defence = _BattleSide(None, "the natives", int(natives), natives)
    result = _fight(turn, given, Stat.ARMY, place, attack, defence)
    troops.detach(result.attacker_losses)
    fallen = 0
    for guard in guards:
        fallen += guard.detach(result.defender_losses - fallen).size
    if result.contest.won:
        unopposed = "" if defence.units else ", unopposed"
        outcome = f"{attack.called} took {place.label} from {defence.called}{unopposed}."
    else:
        outcome = sentence(f"{defence.called} held {place.label} against {attack.called}")
    _report(turn, Stat.ARMY, place, outcome, attack, defence, result)
    return result.contest.won


def _label(arm: Stat, place: CityOrLand) -> str:
    return f"battle/{place.id}" if arm is Stat.ARMY else f"sea-battle/{place.id}"


def _fight(
    turn: ShivaTurn, given: Given[Attack], arm: Stat, place: CityOrLand, attack: _BattleSide, defence: _BattleSide
) -> _BattleResult:
    label = _label(arm, place)
    where = f"at {place.name}" if arm is Stat.ARMY else f"at sea off {place.name}"
    swing = _weigh_plans(turn, given, label, where, attack, defence) if defence.strength else 0
    fought = contest(
        turn.dice,
        label,
        boosted(attack.strength, swing),
        defence.strength,
        public=True,
        title=f"{attack.name}'s attack",
    )
    winner, loser = losses(min(attack.units, defence.units), turn.state.house)
    if fought.won:
        return _BattleResult(fought, attacker_losses=winner, defender_losses=loser)
    return _BattleResult(fought, attacker_losses=loser, defender_losses=winner)


def _weigh_plans(
    turn: ShivaTurn, given: Given[Attack], label: str, where: str, attack: _BattleSide, defence: _BattleSide
) -> Decimal:
    """Ask the moderator by what percentage the two sides' plans help the attacker."""
    defending = next((one.order.plan for one in turn.orders(PlanDefence) if one.faction == defence.faction), "")
    plans = {attack.name: given.order.plan, defence.name: defending}
    written = [f"{name}: {plan}" for name, plan in plans.items() if plan]
    most = Decimal(turn.state.house.plan_swing)
    odds = percent(winning_chance(attack.strength, defence.strength))
    ruling = Ruling(
        key=label,
        question=f"By what percentage do plans and troops help {attack.name} {where}? Below 0 they hinder it.",
        audience=everyone(*filter(None, (attack.faction, defence.faction))),
        default="0",
        bounds=(-most, most),
        context=f"Strength {number(attack.strength, 1)} against {number(defence.strength, 1)}: "
        f"{indefinite(odds)} chance.",
        quote="\n".join(written),
        routine=not written,
    )
    return Decimal(turn.ask(ruling))


def _report(
    turn: ShivaTurn,
    arm: Stat,
    place: CityOrLand,
    outcome: str,
    attack: _BattleSide,
    defence: _BattleSide,
    result: _BattleResult,
) -> None:
    """Announce a battle, and enter it in both sides' records."""
    unit = "division" if arm is Stat.ARMY else "squadron"
    fought = result.contest
    if fought.rolls:
        against = f" against {number(defence.units)}" if defence.faction else ""
        tolls = ((attack, result.attacker_losses), (defence, result.defender_losses))
        lost = listed(f"{side.called} lost {toll or 'none'}" for side, toll in tolls if side.faction)
        outcome += f" The attack was made with {count(attack.units, unit)}{against}. {lost}."
    sides = [side.faction for side in (attack, defence) if side.faction]
    weight = Weight.MAJOR if defence.faction else Weight.NOTABLE
    turn.tell(
        everyone(*sides), "battle", SECTION, outcome, weight=weight, rolls=fought.rolls, ruling=_label(arm, place)
    )
    winner, loser = (attack, defence) if fought.won else (defence, attack)
    if loser.faction:
        turn.state.factions[loser.faction].so_far.defeated = True
    if fought.rolls:
        record_battle(turn, arm, winner.faction, loser.faction)


def _end_expedition(turn: ShivaTurn, given: Given[Attack]) -> None:
    """Leave an army to hold what it has won abroad, or else send it back to where it came from."""
    world = turn.state
    order = given.order
    nation = world.factions[given.faction]
    if (expedition := nation.so_far.afield.pop(order.target, None)) is None:
        return
    place = world.place(order.target)
    troops = expedition.troops
    nation.squadrons += expedition.squadrons
    if place.owner == given.faction and place.region is not nation.home and troops.regulars:
        nation.garrison(place).join(troops)
        news = f"You leave {count(troops.regulars, 'division')} to hold {place.name}, until you `recall` them."
        turn.tell(only(given.faction), "occupation", "Forces", news)
    elif order.base:
        nation.garrison(world.place(order.base)).join(troops)
    else:
        nation.bring_home(troops)


def send_conquistadors(turn: ShivaTurn) -> None:
    turn.carry_out(SendConquistadors, _send_band)


def _send_band(turn: ShivaTurn, given: Given[SendConquistadors]) -> None:
    world = turn.state
    house = world.house
    nation = world.factions[given.faction]
    land = world.place(given.order.land)
    require_funded(turn, given)
    claim_battlefield(world, land)
    spend(turn, given)
    natives = house.natives(land.region)
    fought = contest(
        turn.dice,
        f"conquistadors/{land.id}",
        house.conquistador_strength,
        natives,
        public=True,
        title="The conquistadors",
    )
    fate = f"conquered {land.name}, and made it a trade centre" if fought.won else f"were destroyed in {land.name}"
    news = f"{turn.who(given.faction).whose} conquistadors {fate}."
    turn.tell(everyone(given.faction), "conquistadors", SECTION, news, weight=Weight.NOTABLE, rolls=fought.rolls)
    if fought.won:
        capture(turn, given.faction, land)
        post = nation.open_post(land)
        post.centres.setdefault(Centre.TRADE, Origin.WON)
