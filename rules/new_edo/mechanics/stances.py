"""A team's standing instructions for face-offs: its stance, friends, reserves, decoys and militia."""

from decimal import Decimal
from typing import Annotated, ClassVar

from pydantic import Field

from rules.core.errors import Refused
from rules.core.orders import Quote
from rules.core.orders.slots import Number, choice, flag
from rules.core.wording.prose import count, number
from rules.new_edo.assets import AssetId
from rules.new_edo.blanks import OwnUnits, Rival, Zone, any_zones, kinds, own_unit
from rules.new_edo.geography import ZoneId
from rules.new_edo.house import LAST_TIER, EdoHouse
from rules.new_edo.mechanics.deployment import named, require_unplaced, send
from rules.new_edo.mechanics.factories import REAL_UNITS
from rules.new_edo.plan import ColonyOrder, Plan, SettlingOrder
from rules.new_edo.state import Colony, Setting, Stance
from rules.new_edo.terms import Agility, Attitude, Building, UnitKind
from rules.new_edo.view import EdoDraft
from rules.new_edo.wording import tally

_CONDUCT = {
    Attitude.GUARD: "evict armed strangers from your structures, and share the rest",
    Attitude.SHARE: "share with anyone, but stand your ground",
    Attitude.EVICT: "evict everyone but your friends",
    Attitude.YIELD: "leave if anyone tells you to",
}
_ATTITUDE = choice(
    "stance", Attitude, {Attitude.GUARD: ("defend", "default"), Attitude.YIELD: ("back down", "retreat")}
)


def describe_stance(stance: Stance, house: EdoHouse) -> str:
    if stance.attitude is Attitude.YIELD:
        return _CONDUCT[stance.attitude]
    tier = house.default_tier if stance.tier is None else stance.tier
    except_at_home = ", except among your structures" if stance.ratio is None else ""
    with_militia = " and the militia" if stance.militia else ""
    return (
        f"{_CONDUCT[stance.attitude]}; call reserves up to tier {tier}{with_militia}; "
        f"back down at {number(stance.ratio or house.default_ratio)} to 1{except_at_home}"
    )


class TakeStance(ColonyOrder):
    """Say how you meet rivals, everywhere or in one zone: how far to raise a face-off, and when to back down."""

    kind = "stance"
    form = "stance {attitude} [in {zone}] [tier {tier}] [ratio {ratio}] [{militia}]"
    extra_words = "overall everywhere"
    example = "stance evict in B3 tier 6"
    one_per = ("zone",)

    attitude: Annotated[Attitude, _ATTITUDE]
    zone: Annotated[ZoneId | None, Zone("zone", any_zones)] = None
    tier: Annotated[int | None, Number("last tier"), Field(ge=0, le=LAST_TIER)] = None
    ratio: Annotated[Decimal | None, Number("back-down ratio", units=("x",)), Field(gt=0, le=100)] = None
    militia: Annotated[bool, flag("with militia", "militia")] = False

    @property
    def _stance(self) -> Stance:
        return Stance(attitude=self.attitude, tier=self.tier, ratio=self.ratio, militia=self.militia)

    def check(self, draft: EdoDraft) -> Quote:
        scope = f"In {draft.view.where(self.zone)}" if self.zone else "Wherever you have said nothing else"
        untrained = self.militia and not draft.projected(Plan).colony.militia_drilled
        return Quote(
            f"{scope}: {describe_stance(self._stance, draft.view.house)}.",
            warning="The militia will not turn out until it has drilled." if untrained else "",
        )

    def apply(self, colony: Colony, setting: Setting) -> None:
        if self.zone is None:
            colony.stance = self._stance
        elif self._stance == colony.stance:
            colony.zone_stances.pop(self.zone, None)
        else:
            colony.zone_stances[self.zone] = self._stance


class _Friendship(SettlingOrder):
    friendly: ClassVar[bool]

    rival: Rival

    def settles(self) -> set[str]:
        return {f"friend/{self.rival}"}

    def check(self, draft: EdoDraft) -> Quote:
        self.require_unsettled(draft)
        return Quote(f"Treat {draft.view.others[self.rival]} as a {'friend' if self.friendly else 'stranger'}.")

    def apply(self, colony: Colony, setting: Setting) -> None:
        friends = set(colony.friends)
        colony.friends = sorted(friends | {self.rival} if self.friendly else friends - {self.rival})


class Befriend(_Friendship):
    """Never evict or raid this colony, or fire on its flyers, and let it through your fences. It is not told."""

    kind = "befriend"
    form = "befriend {rival}"
    verbs = ("friend", "trust")
    example = "befriend Kestrel"
    friendly = True


class Unfriend(_Friendship):
    """Treat a friend as a stranger again."""

    kind = "unfriend"
    form = "unfriend {rival}"
    verbs = ("distrust",)
    example = "unfriend Kestrel"
    friendly = False


class _Duty(SettlingOrder):
    on_call: ClassVar[bool]

    units: OwnUnits

    def settles(self) -> set[str]:
        return {f"duty/{key}" for key in self.units}

    def check(self, draft: EdoDraft) -> Quote:
        self.require_unsettled(draft)
        calls = "face-offs elsewhere may call" if self.on_call else "no face-off elsewhere calls"
        return Quote(f"From now on, {calls} {named(draft.projected(Plan).colony, self.units)}.")

    def apply(self, colony: Colony, setting: Setting) -> None:
        for key in self.units:
            colony.units[key].reserve = self.on_call


class Reserve(_Duty):
    """Let face-offs in other zones call these units. Police who answer do not keep order that turn."""

    kind = "reserve"
    form = "reserve {units}"
    extra_words = "put keep as"
    example = "reserve Security Team 1"
    on_call = True


class Hold(_Duty):
    """Keep these units at their posts, whatever happens in other zones."""

    kind = "hold"
    form = "hold {units}"
    verbs = ("police",)
    extra_words = "position back duty"
    example = "hold Security Team 1"
    on_call = False


def _is_mobile(draft: EdoDraft, kind: UnitKind) -> bool:
    return draft.view.house.units[kind].agility is Agility.MOBILE


class Decoy(ColonyOrder):
    """Set up a free decoy of a mobile unit. It can make a rival back down, but adds nothing to a fight."""

    kind = "decoy"
    form = "decoy {looks} in {zone} [replacing {old}]"
    extra_words = "build create place as"
    example = "decoy Security Team in C3"

    looks: Annotated[UnitKind, kinds("kind of unit", REAL_UNITS, _is_mobile)]
    zone: Annotated[ZoneId, Zone("zone", any_zones)]
    old: Annotated[AssetId | None, own_unit("decoy", lambda row: not row.arms.defence)] = None

    def check(self, draft: EdoDraft) -> Quote:
        colony = draft.projected(Plan).colony
        most = draft.view.house.decoys
        decoys = [key for key, unit in colony.units.items() if unit.kind is UnitKind.DECOY]
        if not _is_mobile(draft, self.looks):
            raise Refused("A decoy can look only like a mobile unit, such as a Security Team or a Security GCV.")
        if self.old and self.old not in decoys:
            raise Refused(f"{colony.units[self.old].name} is not a decoy.")
        if self.old:
            require_unplaced(draft, self.old)
        if not self.old and len(decoys) >= most:
            raise Refused(f"You may have only {count(most, 'decoy')}. Add `replacing Decoy 1` to change one.")
        return Quote(f"Rivals will see {tally([self.looks])} in {draft.view.where(self.zone)}.")

    def apply(self, colony: Colony, setting: Setting) -> None:
        key = self.old or colony.add_unit(UnitKind.DECOY, colony.base, setting.turn)
        colony.units[key].poses_as = self.looks
        send(colony, key, self.zone)


def _require_armoury(draft: EdoDraft) -> None:
    if not draft.projected(Plan).supply.count(Building.ARMOURY):
        raise Refused("That needs a working Militia Armoury.")


_STOPPAGE = "Nothing is harvested, mined, built or surveyed this turn, and everyone still eats."


class Drill(ColonyOrder):
    """Stop all work for one turn to train the colonists as a militia. It is needed only once."""

    kind = "drill"
    form = "drill militia"
    verbs = ("train militia", "drill")
    example = "drill militia"
    one_per = ()

    def check(self, draft: EdoDraft) -> Quote:
        _require_armoury(draft)
        if draft.view.colony.militia_drilled:
            raise Refused("Your militia has drilled already.")
        return Quote("The colonists drill, and can be called out from next turn.", warning=_STOPPAGE)

    def apply(self, colony: Colony, setting: Setting) -> None:
        colony.militia_drilled = True
        colony.this_turn.drilling = True


class CallOut(ColonyOrder):
    """Stop all work for this turn, and arm the colonists to defend the Armoury's zone."""

    kind = "call-out"
    form = "call out militia"
    verbs = ("call militia", "mobilise", "mobilize")
    example = "call out militia"
    one_per = ()

    def check(self, draft: EdoDraft) -> Quote:
        _require_armoury(draft)
        if not draft.view.colony.militia_drilled:
            raise Refused("The colonists must first spend a turn on `drill militia`.")
        return Quote("Every colonist who is not crewing a unit stands guard at the Armoury.", warning=_STOPPAGE)

    def apply(self, colony: Colony, setting: Setting) -> None:
        colony.this_turn.militia_out = True
