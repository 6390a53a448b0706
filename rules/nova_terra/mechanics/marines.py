"""Raising marines, and regrouping them."""

from collections import Counter
from decimal import Decimal
from typing import Annotated, ClassVar

from pydantic import Field

from rules.core.errors import Refused
from rules.core.orders.forms import NO_VERB
from rules.core.orders.slots import NewName, Number
from rules.core.wording.words import slug
from rules.nova_terra.assets import Companies, Force, roster
from rules.nova_terra.blanks import OWN_CITY, CompanyList, ForceList, OwnForce, tally
from rules.nova_terra.design.figures import tons
from rules.nova_terra.forces import attack_of, defence_of, price_of_companies, weight_of
from rules.nova_terra.house import NovaHouse
from rules.nova_terra.names import next_force_name
from rules.nova_terra.navy import Navy
from rules.nova_terra.plan import Muster
from rules.nova_terra.state import CityId
from rules.nova_terra.terms import Company, Readiness

ForceName = Annotated[str, NewName("name")]


def _enrol(navy: Navy, force: Force) -> None:
    nation = navy.nation
    key = slug(force.name)
    if key in nation.forces or key in nation.ships:
        raise Refused(f"You already have a unit called {force.name}.")
    if len(nation.forces) >= navy.house.most_forces:
        raise Refused(f"You can keep {navy.house.most_forces} separate forces. `merge` some first.")
    navy.put(key, force)


class Raise(Muster):
    """Raise marine companies as a new force. They serve at once, but attack at half strength in their first turn."""

    kind = "raise"
    form = "raise {companies} [at {city}] [as {name}]"
    verbs: ClassVar[tuple[str, ...]] = ("recruit", "buy", "train", "hire", NO_VERB)
    extra_words = "companies marines more"
    example = "raise 20 LI, 10 HI at Highwater"
    verb = "Raise"
    past_verb = "raised"

    companies: CompanyList
    city: Annotated[CityId | None, OWN_CITY] = None
    name: ForceName = ""

    def raised(self, house: NovaHouse) -> Companies:
        return tally(self.companies)

    def price(self, house: NovaHouse) -> Decimal:
        return price_of_companies(self.raised(house), house)

    def apply(self, navy: Navy) -> str:
        nation = navy.nation
        house = navy.house
        city = self.city or (nation.capital if nation.capital in nation.cities else min(nation.cities, default=None))
        if city is None:
            raise Refused("You have no city in which to raise marines.")
        name = self.name or next_force_name(nation)
        companies = self.raised(house)
        force = Force(name=name, place=city, companies=companies, green_in_turn=navy.turn)
        _enrol(navy, force)
        at_best = attack_of(
            force.model_copy(update={"readiness": Readiness.MOBILIZED, "green_in_turn": None}), house, 0
        )
        mechanised = ", mechanised" if force.mechanised else ""
        return (
            f"{name} at {nation.cities[city].name}: {roster(companies)}{mechanised}. "
            f"Attack {at_best:.0f} when mobilized, defence {defence_of(force, house)}, "
            f"{tons(weight_of(companies, house))}."
        )


class RaiseBattalions(Raise):
    """Raise battalions of up to ten companies, exactly one of them an HQ, which can spot for your warships."""

    kind = "battalion"
    form = "raise battalion of {companies} [times {battalions}] [at {city}] [as {name}]"
    verbs = ("battalion",)
    extra_words = "companies marines recruit buy x"
    example = "raise battalion of 1 HQ, 3 LI, 1 HI, 5 APC"

    battalions: Annotated[int, Number("number of battalions"), Field(gt=0)] = 1

    def raised(self, house: NovaHouse) -> Companies:
        each = tally(self.companies)
        if each.get(Company.HQ) != 1:
            raise Refused("A battalion has exactly one HQ company.")
        if sum(each.values()) > house.battalion_size:
            raise Refused(f"A battalion has at most {house.battalion_size} companies, not {sum(each.values())}.")
        return {kind: size * self.battalions for kind, size in each.items()}


class Detach(Muster):
    """Split some companies off as a force of their own. You can give it orders this turn."""

    kind = "detach"
    form = "detach {companies} from {force} [as {name}]"
    verbs = ("split",)
    extra_words = "companies off"
    example = "detach 20 HI from 1st Marines as Raiders"
    verb = "Detach"
    past_verb = "detached"

    companies: CompanyList
    force: OwnForce
    name: ForceName = ""

    def apply(self, navy: Navy) -> str:
        parent = navy.force(self.force)
        leaving = tally(self.companies)
        if not Counter(leaving) < Counter(parent.companies):
            raise Refused(f"{parent.name} has {roster(parent.companies)}, and some must stay with it.")
        name = self.name or next_force_name(navy.nation)
        _enrol(navy, parent.model_copy(update={"name": name, "companies": leaving}))
        staying = dict(Counter(parent.companies) - Counter(leaving))
        navy.put(self.force, parent.model_copy(update={"companies": staying}))
        return f"{roster(leaving)} from {parent.name} as {name}."


class Merge(Muster):
    """Join forces that are at one place and one readiness."""

    kind = "merge"
    form = "merge {forces} into {into}"
    verbs = ("combine",)
    example = "merge all marines into 1st Marines"
    verb = "Merge"
    past_verb = "merged"

    forces: ForceList
    into: OwnForce

    def apply(self, navy: Navy) -> str:
        forces = navy.nation.forces
        host = navy.force(self.into)
        alike = [key for key, one in forces.items() if (one.place, one.readiness) == (host.place, host.readiness)]
        keys = [key for key in navy.expand(self.forces, alike) if key != self.into]
        if not keys or not set(keys) <= set(alike):
            raise Refused(
                f"Only other forces that are {host.readiness} at {navy.geography.name(host.place)} can join it."
            )
        merged = f"{navy.names(keys)} into {host.name}."
        host = host.model_copy()
        navy.put(self.into, host)
        for force in map(navy.remove, keys):
            host.companies = dict(Counter(host.companies) + Counter(force.companies))
            if force.green_in_turn == navy.turn:
                host.green_in_turn = navy.turn
        return merged


class Disband(Muster):
    """Send a marine force home for good, which ends its upkeep."""

    kind = "disband"
    form = "disband {force}"
    example = "disband 1st Marines"
    verb = "Disband"
    past_verb = "disbanded"

    force: OwnForce

    def apply(self, navy: Navy) -> str:
        force = navy.remove(self.force)
        return f"{force.name}: {roster(force.companies)}."
