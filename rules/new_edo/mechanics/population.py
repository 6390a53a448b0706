"""Law and order, morale, and who comes and goes on the shuttle."""

from collections.abc import Collection
from math import ceil

from rules.core.model import FactionId
from rules.core.orders import Quote
from rules.core.turns.events import Weight, only
from rules.core.wording.prose import count
from rules.new_edo.assets import AssetId
from rules.new_edo.forces import police
from rules.new_edo.house import EdoHouse
from rules.new_edo.plan import SettlingOrder
from rules.new_edo.state import Colony, EdoTurn, Setting, TurnLog, colonies
from rules.new_edo.supply import allot
from rules.new_edo.terms import Building
from rules.new_edo.view import EdoDraft

SECTION = "People"


class _Recruiting(SettlingOrder):
    one_per = ()

    def settles(self) -> set[str]:
        return {"recruiting"}


class Recruit(_Recruiting):
    """Roll for new colonists whenever beds are free, as a colony does unless told to stop."""

    kind = "recruit"
    form = "recruit"
    verbs = ("resume recruiting", "start recruiting")
    extra_words = "colonists more"
    example = "recruit"

    def check(self, draft: EdoDraft) -> Quote:
        return Quote("From now on, roll for colonists whenever beds are free.")

    def apply(self, colony: Colony, setting: Setting) -> None:
        colony.recruiting = True


class StopRecruiting(_Recruiting):
    """Skip the recruiting roll, which can drive colonists away in bad times. A demoralised colony rolls anyway."""

    kind = "stop-recruiting"
    form = "stop recruiting"
    verbs = ("pause recruiting", "stop recruitment", "no recruiting")
    extra_words = "colonists"
    example = "stop recruiting"

    def check(self, draft: EdoDraft) -> Quote:
        return Quote("No colonists come until you order `recruit`.")

    def apply(self, colony: Colony, setting: Setting) -> None:
        colony.recruiting = False


def population(colony: Colony, house: EdoHouse) -> int:
    """A colony's people: its colonists, and one for each security team and riot squad."""
    return colony.colonists + sum(house.units[unit.kind].policing > 0 for unit in colony.units.values())


def policed(colony: Colony, house: EdoHouse, working: Collection[AssetId]) -> int:
    """How many people it can keep in order."""
    stations = sum(house.structures[one.kind].policing for key, one in colony.structures.items() if key in working)
    return (sum(police(colony, house).values()) + stations) * house.people_per_police


def morale(colony: Colony, house: EdoHouse, working: Collection[AssetId]) -> int:
    kinds = [one.kind for key, one in colony.structures.items() if key in working]
    crowded = kinds.count(Building.RECREATION_DOME) < ceil(population(colony, house) / house.people_per_recreation)
    return sum(
        house.structures[kind].morale for kind in set(kinds) if not (kind is Building.RECREATION_DOME and crowded)
    )


def shaken(log: TurnLog, house: EdoHouse) -> bool:
    """Whether that turn's losses demoralise the colony in the next."""
    return log.structures_lost > 0 or log.people_lost >= house.demoralising_losses


def keep_order(turn: EdoTurn) -> None:
    house = turn.state.house
    for faction, colony in colonies(turn):
        people = population(colony, house)
        limit = policed(colony, house, colony.this_turn.working)
        colony.this_turn.chaotic = people > limit
        if people > limit:
            news = f"Bar fights are out of hand: you have {count(people, 'person', 'people')}, and police for {limit}."
            weight = Weight.ROUTINE if colony.last_turn.chaotic else Weight.NOTABLE
            turn.tell(only(faction), "chaos", SECTION, news, weight=weight)


def recruit(turn: EdoTurn) -> None:
    house = turn.state.house
    bonuses = {faction: morale(colony, house, colony.this_turn.working) for faction, colony in colonies(turn)}
    best = max(bonuses.values(), default=0)
    for faction, colony in colonies(turn):
        log = colony.this_turn
        log.disadvantaged = best - bonuses[faction] >= house.disadvantage_gap
        demoralised = log.famine or shaken(colony.last_turn, house)
        if demoralised or (colony.recruiting and log.beds > colony.colonists):
            modifiers = {
                "morale": bonuses[faction],
                "last turn's losses": -colony.last_turn.people_lost,
                "chaos": -house.chaos_penalty if log.chaotic else 0,
                "demoralised": -house.demoralised_penalty if demoralised else 0,
                "disadvantaged": -house.disadvantaged_penalty if log.disadvantaged else 0,
            }
            _roll_for_colonists(turn, faction, modifiers)
        _ship_out_the_homeless(turn, faction)
        if log.disadvantaged and not colony.last_turn.disadvantaged:
            news = "Word is that life is better in another colony. Your people feel disadvantaged."
            turn.tell(only(faction), "disadvantaged", SECTION, news, weight=Weight.NOTABLE)
        if shaken(log, house):
            turn.tell(only(faction), "shaken", SECTION, "After these losses the colony will be demoralised next turn.")


def _roll_for_colonists(turn: EdoTurn, faction: FactionId, modifiers: dict[str, int]) -> None:
    colony = turn.state.factions[faction]
    if not colony.colonists:
        return
    roll = turn.dice.roll(f"recruit/{faction}", turn.state.house.recruit_die).judged("Recruiting", modifiers=modifiers)
    score = int(roll.score)
    log = colony.this_turn
    room = 0 if log.shuttle_lost else max(log.beds - colony.colonists, 0)
    change = max(min(score, room), -colony.colonists)
    colony.colonists += change
    if change > 0:
        news = f"{count(change, 'colonist')} arrived"
    elif change < 0:
        news = f"{count(-change, 'colonist')} left"
    else:
        news = "Nobody arrived"
    news += f", so you have {colony.colonists}."
    if score > room and log.shuttle_lost:
        news += f" Without the shuttle, {score} could not come."
    elif score > room:
        news += f" There was no room for {score - room} more."
    weight = Weight.NOTABLE if change < 0 else Weight.ROUTINE
    turn.tell(only(faction), "recruited", SECTION, news, weight=weight, rolls=[roll])


def _ship_out_the_homeless(turn: EdoTurn, faction: FactionId) -> None:
    """Send away colonists who have no bed.

    They wait one turn for repairs, so that a single hit on a power plant does not empty a colony.
    """
    colony = turn.state.factions[faction]
    log = colony.this_turn
    homeless = max(colony.colonists - allot(colony, turn.state.house).beds, 0)
    leaving = homeless if log.domes_closed else min(homeless, colony.last_turn.homeless)
    colony.colonists -= leaving
    log.homeless = homeless - leaving
    if leaving:
        news = f"{count(leaving, 'colonist')} without a bed left on the shuttle."
        turn.tell(only(faction), "homeless-left", SECTION, news, weight=Weight.MAJOR)
    if log.homeless:
        news = f"{count(log.homeless, 'colonist')} will leave next turn unless you find them beds with power."
        turn.tell(only(faction), "homeless", SECTION, news, weight=Weight.MAJOR)
