"""Economic sabotage and arms smuggling, and the step that runs every kind of mission."""

from decimal import Decimal
from typing import Annotated

from rules.core.orders import Quote
from rules.core.orders.filtered_name import FilteredName
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Given
from rules.nova_terra.blanks import any_place
from rules.nova_terra.geography import Geography
from rules.nova_terra.house import dollars
from rules.nova_terra.mechanics import espionage, limpets
from rules.nova_terra.mechanics.covert import SECTION, CityMission, Operations
from rules.nova_terra.state import CityId, NovaTurn, World
from rules.nova_terra.view import NovaDraft


class Sabotage(CityMission):
    """Send saboteurs to cut a foreign city's output for good."""

    kind = "sabotage"
    form = "sabotage {city}"
    extra_words = "economic economy city against"
    example = "sabotage Ironmouth"

    def title(self, world: World) -> str:
        return f"sabotage in {Geography.of(world).name(self.city)}"

    def check(self, draft: NovaDraft) -> Quote:
        view = draft.view
        holder = view.name_of(view.geography.holder(self.city) or "")
        return self.priced(draft, f"Sabotage {holder}'s city of {view.geography.name(self.city)}.")


def _occupied_by_others(draft: NovaDraft) -> dict[CityId, str]:
    return {key: city.name for entry in draft.view.foreign.values() for key, city in entry.held.items()}


class SupplyArms(CityMission):
    """Smuggle a company's weapons into an occupied city, so that it is likelier to rise, and stronger if it does."""

    kind = "arm"
    form = "arm {city}"
    verbs = ("smuggle", "supply arms", "supply weapons")
    extra_words = "weapons guns rebels"
    example = "arm Keelhaul"

    city: Annotated[CityId, FilteredName("occupied city", _occupied_by_others, also_reads=any_place)]

    def title(self, world: World) -> str:
        return f"arms smuggling in {Geography.of(world).name(self.city)}"

    def check(self, draft: NovaDraft) -> Quote:
        return self.priced(draft, f"Smuggle arms into {draft.view.geography.name(self.city)}.")


def run_missions(turn: NovaTurn) -> None:
    operations = Operations(turn)
    operations.run(espionage.Spy, espionage.spy)
    operations.run(espionage.Investigate, espionage.investigate)
    operations.run(espionage.Shadow, espionage.shadow)
    operations.run(espionage.Scout, espionage.scout)
    operations.run(Sabotage, _sabotage)
    operations.run(limpets.PlantLimpet, limpets.plant)
    operations.run(SupplyArms, _supply_arms)
    operations.report_watches()


def _sabotage(operations: Operations, given: Given[Sabotage], is_true: bool) -> None:
    turn = operations.turn
    world = turn.state
    owner = given.order.target(world)
    city = world.factions[owner].cities.get(given.order.city) or world.factions[owner].held[given.order.city]
    damage = turn.dice.roll(f"sabotage damage/{given.faction}/{given.order.city}", world.house.sabotage_die).total
    text = f"Your saboteurs report {dollars(damage)} of damage to {city.name}'s output."
    turn.tell(only(given.faction), "sabotage-report", SECTION, text, weight=Weight.NOTABLE, secret_roll=True)
    if is_true and (lost := min(Decimal(damage), city.output)):
        city.output -= lost
        turn.tell(only(owner), "sabotaged", "Economy", f"A fire in {city.name} cost it {dollars(lost)} of output.")


def _supply_arms(operations: Operations, given: Given[SupplyArms], is_true: bool) -> None:
    turn = operations.turn
    world = turn.state
    city = given.order.city
    text = f"Your smugglers report a company's weapons hidden in {Geography.of(world).name(city)}."
    turn.tell(only(given.faction), "arms-report", SECTION, text, secret_roll=True)
    if is_true:
        world.arms_caches[city] = world.arms_caches.get(city, 0) + 1
