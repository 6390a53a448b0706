"""Named captains and generals: made by a story, made great by success, and mortal."""

from typing import Annotated

from rules.core.model import FactionId
from rules.core.orders import Quote
from rules.core.orders.filtered_name import FilteredName
from rules.core.orders.slots import NewName
from rules.core.turns.events import Weight, everyone, only
from rules.shiva.blanks import Story
from rules.shiva.house import ShivaHouse
from rules.shiva.mechanics.spending import PredictableOrder, pay_and_apply
from rules.shiva.mechanics.stories import ask_story_worth
from rules.shiva.state import Leader, Nation, OrderContext, ShivaTurn
from rules.shiva.terms import Office
from rules.shiva.view import ShivaDraft

SECTION = "Leaders"


def _office_taken(draft: ShivaDraft, office: Office) -> str:
    leader = draft.view.nation.leaders.get(office)
    return f"You can have only one {office}, and {leader.name} still serves." if leader else ""


_OFFICE = FilteredName(
    "rank",
    lambda _: {office: str(office) for office in Office},
    {Office.CAPTAIN: ("sea captain", "admiral")},
    obstacle=_office_taken,
)


class Appoint(PredictableOrder):
    """Bring a sea captain or a general into the game with a story. It is free, and success makes them skilful."""

    kind = "appoint"
    form = "appoint {name} as {office}: {story}"
    verbs = ("name", "new")
    example = "appoint Vasco as captain: a pilot's son who has never been seasick"
    one_per = ("office",)
    section = SECTION

    office: Annotated[Office, _OFFICE]
    name: Annotated[str, NewName("name")]
    story: Story

    def quote(self, draft: ShivaDraft) -> Quote:
        return Quote(f"{self.name} becomes your {self.office}.")

    def apply(self, nation: Nation, context: OrderContext) -> str:
        nation.leaders[self.office] = Leader(name=self.name, since=context.turn)
        return f"{self.name} is now your {self.office}."

    def judge_story(self, turn: ShivaTurn, faction: FactionId) -> None:
        nation = turn.state.factions[faction]
        question = f"How much skill does {nation.name}'s new {self.office}, {self.name}, start with?"
        skill = ask_story_worth(
            turn, faction, self.office, question, self.story, turn.state.house.great_skill, routine=True
        )
        nation.leaders[self.office].skill = skill


def title(office: Office, leader: Leader, house: ShivaHouse) -> str:
    """A leader's rank and name: `Captain Vasco the Great`."""
    name = f"{office.capitalize()} {leader.name}"
    return f"{name} the Great" if leader.skill >= house.great_skill else name


def appoint_leaders(turn: ShivaTurn) -> None:
    turn.carry_out(Appoint, pay_and_apply)


def roll_for_leader(turn: ShivaTurn, faction: FactionId, office: Office, *, succeeded: bool) -> None:
    """Roll for a leader after a voyage or a battle: a success may teach, and a failure may kill."""
    nation = turn.state.factions[faction]
    house = turn.state.house
    if office not in nation.leaders:
        return
    if succeeded:
        if turn.dice.roll(f"learning/{faction}/{office}", 100).total <= house.learning_chance:
            teach(turn, faction, office)
    elif turn.dice.roll(f"peril/{faction}/{office}", 100).total <= house.death_chance:
        _report_death(turn, faction, office, "was lost at sea" if office is Office.CAPTAIN else "fell in battle")


def teach(turn: ShivaTurn, faction: FactionId, office: Office) -> None:
    """Raise a leader's skill by one, unless the office is empty or its holder is already great."""
    nation = turn.state.factions[faction]
    house = turn.state.house
    leader = nation.leaders.get(office)
    if leader is None or leader.skill >= house.great_skill:
        return
    known_as = title(office, leader, house)
    leader.skill += 1
    if leader.skill < house.great_skill:
        turn.tell(
            only(faction),
            "leader-skill",
            SECTION,
            f"{known_as} has learned from experience, and now has skill {leader.skill}.",
        )
    else:
        news = f"{known_as}{_of_nation(turn, faction)} is now called the Great."
        turn.tell(everyone(faction), "leader-great", SECTION, news, weight=Weight.NOTABLE)


def age_leaders(turn: ShivaTurn) -> None:
    """Roll for each leader to die of old age.

    The odds rise so that each length of career is equally likely, and no date of death has to be kept secret.
    """
    house = turn.state.house
    for faction in turn.factions:
        for office, leader in list(turn.state.factions[faction].leaders.items()):
            borrowed = turn.number - leader.since - house.shortest_career
            sides = max(house.career_die - borrowed, 1)
            if borrowed >= 0 and turn.dice.roll(f"old-age/{faction}/{office}", sides).total == 1:
                _report_death(turn, faction, office, "has died of old age")


def _of_nation(turn: ShivaTurn, faction: FactionId) -> str:
    """What follows a leader's name in the news. A nation knows its own."""
    return turn.who(faction).either(f" of {turn.state.name_of(faction)}", "")


def _report_death(turn: ShivaTurn, faction: FactionId, office: Office, how: str) -> None:
    nation = turn.state.factions[faction]
    house = turn.state.house
    leader = nation.leaders.pop(office)
    audience = everyone(faction) if leader.skill >= house.great_skill else only(faction)
    news = f"{title(office, leader, house)}{_of_nation(turn, faction)} {how}."
    turn.tell(audience, "leader-died", SECTION, news, weight=Weight.NOTABLE)
