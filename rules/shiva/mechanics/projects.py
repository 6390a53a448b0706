"""Great works: three that any nation can build, and any other that the moderator puts a price on."""

from decimal import Decimal
from typing import Annotated

from rules.core.arithmetic import divide_up
from rules.core.errors import Refused
from rules.core.instalments import Instalments
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.orders.filtered_name import FilteredName
from rules.core.orders.slots import NewName, Text
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Given
from rules.core.wording.prose import count, signed
from rules.core.wording.words import slug
from rules.shiva.house import ShivaHouse, ep
from rules.shiva.mechanics.spending import SPENDING_WORDS, ByInstalments, pay_and_apply
from rules.shiva.plan import Plan
from rules.shiva.state import Nation, OrderContext, Project, ShivaTurn
from rules.shiva.terms import Benefit
from rules.shiva.view import ShivaDraft

SECTION = "Projects"
_STANDARD_PROJECTS = {
    "Grand Exchange": Benefit.TRADE,
    "Royal Academy": Benefit.CULTURE,
    "Code of Laws": Benefit.CONFIDENCE,
}
_HIGHEST_PRICE = 200
_MOST_TURNS = 20


def projects_of(nation: Nation, house: ShivaHouse) -> dict[str, Project]:
    """The projects that a nation has begun, finished or had priced, and the rest of the standard ones."""
    menu = {
        slug(name): Project(name=name, benefit=benefit, price=house.project_price, turns=house.project_turns)
        for name, benefit in _STANDARD_PROJECTS.items()
    }
    return menu | nation.projects


def effect_of(project: Project, house: ShivaHouse) -> str:
    """What a project gives, in words."""
    return f"{signed(house.project_bonus)} {project.benefit}" if project.benefit else "as the moderator rules"


def _names(draft: ShivaDraft) -> dict[str, str]:
    return {key: project.name for key, project in projects_of(draft.view.nation, draft.view.house).items()}


def _paid_for(draft: ShivaDraft, key: str) -> str:
    project = draft.view.nation.projects.get(key)
    return f"{project.name} is already paid for." if project and project.paid >= project.price else ""


class FundProject(ByInstalments):
    """Pay toward a project. Without an amount you pay an even share, so that it is finished as soon as it can be."""

    kind = "project"
    form = "fund {project} [for {ep}]"
    verbs = ("project", "build", "EP")
    extra_words = f"{SPENDING_WORDS} begin start continue finish"
    example = "fund Grand Exchange for 2 EP"
    one_per = ("project",)
    section = SECTION

    project: Annotated[str, FilteredName("project", _names, obstacle=_paid_for)]

    def _payment(self, project: Project) -> int:
        return self.ep or divide_up(project.price, project.turns)

    def quote(self, draft: ShivaDraft) -> Quote:
        view = draft.view
        project = projects_of(view.nation, view.house)[self.project]
        account = Instalments(project.paid, project.price)
        what = f"{project.name}, {effect_of(project, view.house)}"
        ready = max((project.begun or view.turn) + project.turns - 1, view.turn)
        stated = self.model_copy(update={"ep": self.ep or account.taken(self._payment(project))})
        return stated.pay_toward(draft, account, what, f"{what}, will be finished with turn {ready}.")

    def apply(self, nation: Nation, context: OrderContext) -> str:
        project = projects_of(nation, context.house)[self.project]
        nation.projects[self.project] = project
        account = Instalments(project.paid, project.price).after(self._payment(project))
        project.paid = account.paid
        project.begun = project.begun or context.turn
        return f"You have paid {account} toward {project.name}."


class PlanProject(Order):
    """Describe a project of your own and the effect that you want. The moderator answers with a price and a time."""

    kind = "plan-project"
    form = "plan project {name}: {aim}"
    verbs = ("new project", "custom project", "propose project")
    example = "plan project Great Canal: join the two rivers, to help trade"

    name: Annotated[str, NewName("name")]
    aim: Annotated[str, Text("description")]

    def check(self, draft: ShivaDraft) -> Quote:
        key = slug(self.name)
        if key in projects_of(draft.view.nation, draft.view.house) or key in draft.projected(Plan).new_project_names:
            raise Refused(f"You already have a project called {self.name}.")
        return Quote(f"Ask the moderator to price {self.name}. Asking is free.")

    def add_to(self, plan: Plan, quote: Quote) -> None:
        plan.new_project_names.add(slug(self.name))


def fund_projects(turn: ShivaTurn) -> None:
    """Take the payments toward projects, and have the moderator price the new ones."""
    turn.carry_out(FundProject, pay_and_apply)
    turn.carry_out(PlanProject, _price)


def _price(turn: ShivaTurn, given: Given[PlanProject]) -> None:
    """Ask the moderator for a planned project's price, time and effect."""
    nation = turn.state.factions[given.faction]
    house = turn.state.house
    name = given.order.name
    key = f"project/{given.faction}/{slug(name)}"
    whose = f"{nation.name}'s {name}"
    pricing = Ruling(
        key=f"{key}/price",
        question=f"How many EP does {whose} cost? 0 turns it down.",
        audience=only(given.faction),
        default="0",
        bounds=(Decimal(0), Decimal(_HIGHEST_PRICE)),
        context=f"The standard projects cost {ep(house.project_price)} for {signed(house.project_bonus)} in one stat.",
        quote=given.order.aim,
    )
    timing = Ruling(
        key=f"{key}/turns",
        question=f"How many turns does {whose} take, at the least?",
        audience=pricing.audience,
        default=str(house.project_turns),
        bounds=(Decimal(1), Decimal(_MOST_TURNS)),
        routine=True,
    )
    benefits = {slug(benefit): benefit for benefit in Benefit}
    giving = Ruling(
        key=f"{key}/effect",
        question=f"What does {whose} give when it is finished?",
        audience=pricing.audience,
        default="other",
        options={key: f"{signed(house.project_bonus)} {benefit}" for key, benefit in benefits.items()}
        | {"other": "Something else, which I will see to"},
        routine=True,
    )
    price = int(Decimal(turn.ask(pricing)))
    turns = int(Decimal(turn.ask(timing)))
    effect = turn.ask(giving)
    if price:
        project = Project(name=name, benefit=benefits.get(effect), price=price, turns=turns)
        nation.projects[slug(name)] = project
        terms = f"{ep(price)} over at least {count(turns, 'turn')}"
        news = f"{name} ({effect_of(project, house)}) will take {terms}. Begin with `fund {name}`."
    else:
        news = f"The moderator put no price on {name}. `/rules projects` lists those that need none."
    turn.tell(only(given.faction), "project-priced", SECTION, news, weight=Weight.NOTABLE, ruling=pricing.key)


def complete_projects(nation: Nation, context: OrderContext) -> list[Project]:
    """Finish the projects that are paid for and have had their time, and return them."""
    completed = []
    for project in nation.projects.values():
        in_time = project.begun is not None and context.turn >= project.begun + project.turns - 1
        if in_time and project.paid >= project.price and not project.finished:
            project.finished = True
            completed.append(project)
            if project.benefit:
                nation.bonuses[project.benefit] = nation.bonuses.get(project.benefit, 0) + context.house.project_bonus
    return completed


def _ask_for_effect(turn: ShivaTurn, faction: FactionId, project: Project) -> None:
    """Have the moderator say what comes of a finished project that has no standard benefit."""
    ruling = Ruling(
        key=f"project/{faction}/{slug(project.name)}/finished",
        question=f"{turn.state.name_of(faction)} has finished its {project.name}. What comes of it?",
        audience=only(faction),
        default="",
        context="`/mod edit` changes any stat.",
    )
    if outcome := turn.ask(ruling):
        turn.tell(only(faction), "project-effect", SECTION, f"Of {project.name}:", quote=outcome, ruling=ruling.key)


def finish_projects(turn: ShivaTurn) -> None:
    for faction in turn.factions:
        nation = turn.state.factions[faction]
        for project in complete_projects(nation, turn.state):
            news = f"{turn.who(faction).has} finished the {project.name} ({effect_of(project, turn.state.house)})."
            turn.tell(everyone(faction), "project-finished", SECTION, news, weight=Weight.NOTABLE)
            if project.benefit is None:
                _ask_for_effect(turn, faction, project)
