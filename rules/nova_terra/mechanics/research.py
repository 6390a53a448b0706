"""Technology: unlocked by the experience of battle, then researched by each nation."""

from typing import Annotated

from rules.core.orders import Order, Quote
from rules.core.orders.filtered_name import FilteredName
from rules.core.orders.forms import NO_VERB
from rules.core.turns.events import Weight, everyone
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Given
from rules.core.wording.prose import count
from rules.core.wording.words import slug
from rules.nova_terra.design.figures import Tech
from rules.nova_terra.house import DOLLARS, dollars
from rules.nova_terra.state import Discovery, NovaTurn
from rules.nova_terra.view import NovaDraft

SECTION = "Technology"


def open_to_research(draft: NovaDraft) -> dict[Tech, str]:
    return {tech: tech.value for tech in sorted(draft.view.unlocked) if tech not in draft.view.nation.research}


class Research(Order):
    """Develop a technology that has been unlocked, for your fleet or your designs to use."""

    kind = "research"
    form = "research {technology}"
    verbs = ("develop", "reverse engineer", "study", NO_VERB)
    example = "research torpedo bulkheads"
    one_per = ("technology",)

    technology: Annotated[
        Tech, FilteredName("unlocked technology", open_to_research, also_reads=lambda _: {tech: tech for tech in Tech})
    ]

    def check(self, draft: NovaDraft) -> Quote:
        terms = draft.view.unlocked[self.technology]
        return Quote(f"Research {self.technology}, in {count(terms.turns, 'turn')}.", {DOLLARS: terms.price})


def fund_research(turn: NovaTurn) -> None:
    turn.carry_out(Research, _begin)


def _begin(turn: NovaTurn, given: Given[Research]) -> None:
    nation = turn.state.factions[given.faction]
    tech = given.order.technology
    turn.charge(given, f"Research: {tech}")
    nation.research[tech] = turn.state.unlocked[tech].turns
    turn.tell(
        everyone(given.faction), "research-begun", SECTION, f"{turn.who(given.faction)} began research into {tech}."
    )


def advance_research(turn: NovaTurn) -> None:
    for faction in turn.factions:
        nation = turn.state.factions[faction]
        for tech, turns in sorted(nation.research.items()):
            nation.research[tech] = max(turns - 1, 0)
            if turns == 1:
                news = f"{turn.who(faction).has} mastered {tech}."
                turn.tell(everyone(faction), "research-done", SECTION, news, weight=Weight.NOTABLE)
    if turn.state.house.closes_year(turn.number) and turn.state.naval_battle_this_year:
        turn.state.naval_battle_this_year = False
        _learn_from_battle(turn)


def _learn_from_battle(turn: NovaTurn) -> None:
    """Open one more technology to research, by lot or as the moderator rules."""
    world = turn.state
    house = world.house
    locked = {slug(tech): tech for tech in Tech if tech not in world.unlocked}
    too_soon = house.year_of(turn.number) < house.aircraft_year
    likely = [key for key, tech in locked.items() if not (tech is Tech.AIRCRAFT and too_soon)]
    if not likely:
        return
    answer = turn.ask(
        Ruling(
            key="technology",
            question="What technology do this year's naval battles open to research?",
            audience=everyone(),
            options={**{key: tech.value for key, tech in locked.items()}, "nothing": "nothing"},
            default=turn.dice.pick("technology", likely),
            routine=True,
        )
    )
    if tech := locked.get(answer):
        world.unlocked[tech] = Discovery(price=house.research_price, turns=house.research_turns)
        news = (
            f"The year's battles have shown the need for {tech}. Any nation may `research {tech}`, "
            f"for {dollars(house.research_price)} and {count(house.research_turns, 'turn')}."
        )
        turn.tell(
            everyone(*world.seats), "technology-unlocked", SECTION, news, weight=Weight.NOTABLE, ruling="technology"
        )
