"""Standing orders to open fire. Without one, ships and armies only return it."""

from typing import Annotated, ClassVar

from rules.core.errors import Refused
from rules.core.orders import Order, Quote
from rules.core.orders.slots import Name
from rules.core.turns.turn import Given
from rules.star_powers.blanks import WORLD, AnyWorld, OtherPower
from rules.star_powers.mechanics.alliances import betrayal_warning
from rules.star_powers.round import Round
from rules.star_powers.state import Power, StandingAttack, WorldId
from rules.star_powers.terms import AttackMethod, AttackTarget, UnitKind
from rules.star_powers.view import StarDraft, StarView

_ON_THE_GROUND = Name(
    "target",
    lambda _: {target: target.value for target in (AttackTarget.ARMIES, AttackTarget.CIVILIANS, AttackTarget.POST)},
    {
        AttackTarget.ARMIES: ("troops", "garrison"),
        AttackTarget.CIVILIANS: ("people", "population"),
        AttackTarget.POST: ("trading post",),
    },
)
_VERBS = {
    AttackMethod.FIRE: "warships fire on",
    AttackMethod.BOMBARD: "warships bombard",
    AttackMethod.ASSAULT: "armies attack",
}


def attack_in_words(attack: StandingAttack, enemy: str, place: str) -> str:
    return f"Your {_VERBS[attack.method]} {enemy}'s {attack.target} at {place}"


class AttackOrder(Order):
    """An order that sets a standing attack on one enemy at one world."""

    method: ClassVar[AttackMethod]
    one_per = ("world",)

    enemy: OtherPower
    world: AnyWorld

    @property
    def attack(self) -> StandingAttack:
        return StandingAttack(world=self.world, method=self.method, enemy=self.enemy, target=AttackTarget.SHIPS)

    def check(self, draft: StarDraft) -> Quote:
        view = draft.view
        attack = self.attack
        arm = UnitKind.ARMY if self.method is AttackMethod.ASSAULT else UnitKind.WARSHIP
        if not any(unit.kind is arm for unit in view.power.units()):
            raise Refused(f"You have no {arm}.")
        betrayal = betrayal_warning(view, self.enemy) if self.enemy in view.power.allies else ""
        warnings = [betrayal, attack_warning(attack, view)]
        meaning = attack_in_words(attack, view.others[self.enemy], view.place(self.world))
        return Quote(
            f"{meaning} each turn, until you cease fire or miss a turn.", warning=" ".join(filter(None, warnings))
        )


def attack_warning(attack: StandingAttack, view: StarView) -> str:
    """A warning of what an attack costs in victory points and reputation, or nothing."""
    if attack.target is AttackTarget.POST:
        return f"Attacking a post costs at least {view.house.post_attack_vp} VP, and reputation, every turn."
    if attack.method is AttackMethod.BOMBARD or attack.target is AttackTarget.CIVILIANS:
        return "Unless they are villains, this costs victory points and reputation every turn."
    return ""


class Fire(AttackOrder):
    """Have your warships at a world fire on a power's ships. Those that arrive this turn join in."""

    kind = "fire"
    form = "fire on {enemy} at {world}"
    verbs = ("fire", "engage", "attack ships", "attack fleet")
    extra_words = "open ships fleet"
    example = "fire on Orrim at Vega"
    method = AttackMethod.FIRE


class _GroundStrike(AttackOrder):
    target: Annotated[AttackTarget, _ON_THE_GROUND] = AttackTarget.ARMIES

    @property
    def attack(self) -> StandingAttack:
        return StandingAttack(world=self.world, method=self.method, enemy=self.enemy, target=self.target)


class Bombard(_GroundStrike):
    """Have warships that are not in a space battle strike a power's armies, civilians or post from orbit."""

    kind = "bombard"
    form = "bombard {enemy} [{target}] at {world}"
    verbs = ("bomb",)
    example = "bombard Orrim armies at Vega"
    method = AttackMethod.BOMBARD


class Assault(_GroundStrike):
    """Have your armies on a world attack a power's armies or, once it has none there, its civilians or post."""

    kind = "attack"
    form = "attack {enemy} [{target}] at {world}"
    verbs = ("assault",)
    example = "attack Orrim at Vega"
    method = AttackMethod.ASSAULT


class CeaseFire(Order):
    """Go back to returning fire only, at one world or everywhere."""

    kind = "cease-fire"
    form = "cease fire [at {world}]"
    verbs = ("ceasefire", "hold fire", "stand down", "return fire")
    extra_words = "everywhere only"
    example = "cease fire"
    one_per = ("world",)

    world: Annotated[WorldId | None, WORLD] = None

    def check(self, draft: StarDraft) -> Quote:
        where = f"at {draft.view.place(self.world)}" if self.world else "everywhere"
        return Quote(f"Your standing attacks {where} end. Your forces still return fire.")


def update_standing_attacks(round_: Round) -> None:
    """Bring the standing attacks up to date. Those of a power that gave no orders end."""
    for faction in sorted(round_.turn.silent):
        if round_.powers[faction].attacks:
            round_.powers[faction].attacks = []
            round_.tell(faction, "cease-fire", "War", "With no orders from you, your forces now only return fire.")
    round_.carry_out(CeaseFire, _cease_fire)
    round_.carry_out(AttackOrder, _set_attack)


def _cease_fire(round_: Round, given: Given[CeaseFire]) -> None:
    power = round_.powers[given.faction]
    world = given.order.world
    power.attacks = [attack for attack in power.attacks if world not in (None, attack.world)]
    news = f"You ceased fire at {round_.place(world)}." if world else "You ceased fire."
    round_.tell(given.faction, "cease-fire", "War", news)


def _set_attack(round_: Round, given: Given[AttackOrder]) -> None:
    power = round_.powers[given.faction]
    attack = given.order.attack
    if not _has_forces_for(power, attack):
        arm = "army" if attack.method is AttackMethod.ASSAULT else "warship"
        raise Refused(f"You have no {arm} at {round_.place(attack.world)} or on its way there.")
    power.attacks = [one for one in power.attacks if (one.world, one.method) != (attack.world, attack.method)]
    power.attacks.append(attack)
    words = attack_in_words(attack, round_.name(attack.enemy), round_.place(attack.world))
    round_.tell(given.faction, "attack-ordered", "War", f"From now on {words[0].lower()}{words[1:]} whenever they can.")


def _has_forces_for(power: Power, attack: StandingAttack) -> bool:
    ships = [ship for ship in power.ships.values() if ship.at == attack.world]
    if attack.method is not AttackMethod.ASSAULT:
        return any(ship.kind is UnitKind.WARSHIP for ship in ships)
    troops = (*power.troops.get(attack.world, ()), *(unit for ship in ships for unit in ship.troops))
    return any(unit.kind is UnitKind.ARMY for unit in troops)


def drop_idle_attacks(round_: Round) -> None:
    """End the attacks that have no forces left, so that none lies in wait for forces that come by years later."""
    for _, power in round_.each_power():
        power.attacks = [attack for attack in power.attacks if _has_forces_for(power, attack)]


def standing_attacks(view: StarView) -> list[str]:
    """A sentence for each of a power's standing attacks."""
    return [f"{attack_in_words(one, view.names[one.enemy], view.place(one.world))}." for one in view.power.attacks]
