"""The orders that start a battle, and the plan for meeting one."""

from typing import Annotated

from pydantic import Field

from rules.core.dice.contests import winning_chance
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.orders.forms import write_order
from rules.core.orders.slots import Text
from rules.core.wording.prose import count, indefinite, percent
from rules.shiva import blanks
from rules.shiva.blanks import ESCORT, Divisions
from rules.shiva.forces import land_strength
from rules.shiva.geography import needs_ships
from rules.shiva.mechanics.deployment import (
    GARRISON,
    Deployment,
    forces_in_words,
    overseas_fee,
    require_free,
    require_passage,
    troops_in,
)
from rules.shiva.mechanics.spending import SPENDING_WORDS, FixedPrice, costing
from rules.shiva.plan import Plan
from rules.shiva.state import CityOrLand, Expedition, Nation, OrderContext, PlaceId, Troops, World
from rules.shiva.terms import Continent, Office, Region, Stat
from rules.shiva.view import ShivaDraft, ShivaView

FREE_CITIES = "Europe's free cities take trading posts, but cannot be conquered or colonised."


def _cannot_attack(draft: ShivaDraft, place: CityOrLand) -> str:
    view = draft.view
    if place.owner == view.faction:
        return f"{place.name} is yours already."
    if place.is_city and place.owner is None:
        return f"{place.name} belongs to a nation that has left the game."
    if not place.is_city and place.region is Region.EUR:
        return FREE_CITIES
    if place.owner and place.owner in view.foreign:
        published = view.foreign[place.owner]
        if published.capital == place.id and len(published.cities) > 1:
            owner = view.name_of(place.owner)
            return f"{place.name} is the capital of {owner}, and falls only after its other cities."
    return ""


def claim_battlefield(world: World, place: CityOrLand) -> None:
    """Mark a place as fought over this turn, or refuse if it is already."""
    if place.id in world.battlefields:
        raise Refused(f"Another army reached {place.name} first, and a place sees one battle a turn.")
    world.battlefields[place.id] = place.region


class Attack(FixedPrice, Deployment):
    """Attack a city, a colony or native land, to take it. With squadrons alone, you only seek out its owner's fleet."""

    kind = "attack"
    form = "attack {target} [with {divisions}] [{squadrons}] [from {base}] [for {ep}] [: {plan}]"
    verbs = ("invade", "conquer", "capture", "besiege", "raid")
    extra_words = f"{SPENDING_WORDS} send using"
    example = "attack Seville with 10 divisions: march by night along the river"
    one_per = ("target",)

    target: Annotated[PlaceId, blanks.place("target", _cannot_attack)]
    divisions: Divisions = None
    squadrons: Annotated[int | None, ESCORT, Field(gt=0)] = None
    base: Annotated[PlaceId | None, GARRISON] = None
    plan: Annotated[str, Text("plan")] = ""

    @property
    def purpose(self) -> str:
        return "Overseas expeditions"

    def is_landing(self, nation: Nation, context: OrderContext) -> bool:
        by_sea = needs_ships(nation, context.house, context.place(self.target).region)
        return bool(self.divisions) and self.base is None and by_sea

    def _force(self, nation: Nation) -> Troops:
        return troops_in(nation, self.base).model_copy().detach(self.divisions or 0)

    def _overseas(self, nation: Nation, context: OrderContext) -> int:
        """The divisions that the attack adds to the overseas bill. A garrison outside the colonies has paid already."""
        if context.place(self.target).region is nation.home:
            return 0
        if self.base and self.base not in nation.colonies:
            return 0
        force = self._force(nation)
        return force.size - force.colonial

    def price(self, nation: Nation, context: OrderContext) -> int:
        return overseas_fee(nation, context.house, self._overseas(nation, context))

    def explain(self, draft: ShivaDraft, nation: Nation) -> Quote:
        view = draft.view
        target = view.place(self.target)
        self._require_forces(draft, nation, target)
        if draft.projected(Plan).conquistadors_to == self.target:
            raise Refused(f"Your conquistadors are already bound for {target.name}.")
        aim = f"Attack {target.label}" if self.divisions else f"Seek battle at sea off {target.name}"
        meaning = (
            f"{aim} with {forces_in_words(self.divisions, self.squadrons)}. {self._prospects(view, nation, target)}"
        )
        if target.owner and target.owner not in view.wars:
            return Quote(meaning, warning=f"This means war with {view.name_of(target.owner)}.")
        return Quote(meaning)

    def _require_forces(self, draft: ShivaDraft, nation: Nation, target: CityOrLand) -> None:
        view = draft.view
        free = troops_in(nation, self.base).size
        if not self.divisions and not (self.squadrons and target.owner):
            whole = write_order(self.model_copy(update={"divisions": free}), draft) if free else ""
            raise Refused(f"Say how many divisions attack. You have {free} free.", suggestion=whole)
        require_free(self.divisions, free, "division", f"in {view.place(self.base).label}" if self.base else "at home")
        require_free(self.squadrons, nation.squadrons, "squadron")
        if self.squadrons and target.region not in view.coasts:
            raise Refused(f"Your ships do not know the way to {target.region.the}.")
        if self.base and view.place(self.base).region is not target.region:
            raise Refused(f"A garrison can attack only within its own region, and {target.name} is not in it.")
        if self.is_landing(nation, view):
            require_passage(view, nation, target)
            if target.owner and not self.squadrons:
                escorted = write_order(self.model_copy(update={"squadrons": nation.squadrons}), draft)
                problem = f"A landing must get past their fleet. Say how many of your {nation.squadrons} squadrons go."
                raise Refused(problem, suggestion=escorted if nation.squadrons else "")

    def _prospects(self, view: ShivaView, nation: Nation, target: CityOrLand) -> str:
        if target.owner is None:
            strength = land_strength(self._force(nation), nation.stats, nation.skill(Office.GENERAL), view.house)
            chance = winning_chance(strength, view.house.natives(target.region))
            return f"Against the natives your chance is {percent(chance)}."
        published = view.foreign[target.owner]
        owner = view.name_of(target.owner)
        quality = view.house.ladders[Stat.ARMY].show(published.forces.get(Stat.ARMY, 0))
        army = f"{count(published.divisions, 'division')} ({quality})"
        return f"In all, {owner} has {army} and {count(published.squadrons, 'squadron')}."

    def add_to(self, plan: Plan, quote: Quote) -> None:
        super().add_to(plan, quote)
        plan.attacked.add(self.target)

    def confirm(self, world: World, faction: FactionId) -> None:
        target = world.place(self.target)
        if target.owner and not world.war_between(faction, target.owner):
            raise Refused(f"You had made peace with {world.name_of(target.owner)} by then.")
        claim_battlefield(world, target)

    def apply(self, nation: Nation, context: OrderContext) -> str:
        nation.so_far.overseas += self._overseas(nation, context)
        troops = troops_in(nation, self.base).detach(self.divisions or 0)
        squadrons = min(self.squadrons or 0, nation.squadrons)
        nation.squadrons -= squadrons
        nation.so_far.afield[self.target] = Expedition(troops=troops, squadrons=squadrons)
        return ""


def _closed_to_conquistadors(draft: ShivaDraft, place: CityOrLand) -> str:
    view = draft.view
    if view.nation.home.continent is not Continent.EUROPE:
        return "Only European nations have conquistadors."
    if place.owner:
        return f"Conquistadors fight only natives, and {view.name_of(place.owner)} holds {place.name}."
    if place.region not in view.coasts:
        return f"Conquistadors go by sea. Make a voyage to {place.region.the} first."
    return FREE_CITIES if place.region is Region.EUR else ""


class SendConquistadors(FixedPrice):
    """For Europeans: a band of adventurers falls on native land. Victory gives you the land and a trade centre."""

    kind = "conquistadors"
    form = "conquistadors to {land} [for {ep}]"
    verbs = ("conquistadors", "conquistadores")
    extra_words = f"{SPENDING_WORDS} send hire conquer attack against band"
    example = "conquistadors to Hispaniola"
    section = "Conquistadors"

    land: Annotated[PlaceId, blanks.place("land", _closed_to_conquistadors)]

    def quote(self, draft: ShivaDraft) -> Quote:
        house = draft.view.house
        land = draft.view.place(self.land)
        plan = draft.projected(Plan)
        if plan.conquistadors_to:
            raise Refused("You can send only one band of conquistadors a turn.")
        if self.land in plan.attacked:
            raise Refused(f"Your army is already bound for {land.name}.")
        chance = percent(winning_chance(house.conquistador_strength, house.natives(land.region)))
        meaning = f"Conquistadors fall on {land.name}, with {indefinite(chance)} chance."
        return Quote(meaning, costing(house.conquistador_price))

    def add_to(self, plan: Plan, quote: Quote) -> None:
        plan.conquistadors_to = self.land


class PlanDefence(Order):
    """Say how you would meet an attack this turn, and with what troops. The moderator weighs it if one comes."""

    kind = "defend"
    form = "defend: {plan}"
    verbs = ("defence", "defense")
    extra_words = "plan"
    example = "defend: hold the river crossings with pikes and cannon"
    one_per = ()

    plan: Annotated[str, Text("plan")]

    def check(self, draft: ShivaDraft) -> Quote:
        return Quote("A plan of defence, for the moderator to weigh if you are attacked this turn.")
