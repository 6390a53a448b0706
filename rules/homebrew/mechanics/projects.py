"""Named projects: a player thinks one up, the moderator prices it, and once paid for it gives its bonus."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from rules.core.errors import Refused
from rules.core.instalments import Instalments
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.orders.slots import Name, NewName
from rules.core.turns.events import Weight, only
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Given
from rules.core.wording.prose import count
from rules.core.wording.words import slug, write_number
from rules.homebrew.engine.committing import commit
from rules.homebrew.engine.effects import StatChange, describe
from rules.homebrew.engine.wording import sentences
from rules.homebrew.formulas.functions import LARGEST
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.cells import EMPTY, read_bonus, read_label, write_bonus
from rules.homebrew.house.sections.projects import Projects
from rules.homebrew.house.sections.shared import MONEY
from rules.homebrew.house.stats import StatType
from rules.homebrew.state.nation import Project
from rules.homebrew.state.world import HomebrewTurn, World
from rules.homebrew.toolkit.blanks import OrderText, Spend, money_words
from rules.homebrew.toolkit.computer_player import ComputerPlayer
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.mechanic import Loss, Mechanic
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.rule_orders import STOCK_IDEA, declare
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter
from rules.homebrew.view import HomebrewDraft

SECTION = "Projects"
_URGE_TO_BUILD = 0.3


def unfinished(draft: HomebrewDraft) -> dict[str, str]:
    """The faction's projects that are under way, by key."""
    return {key: project.name for key, project in draft.view.own.nation.projects.items() if not project.finished}


def _terms(book: RuleBook) -> Projects:
    assert book.projects is not None
    return book.projects


class StartProject(Order):
    """Begin a work of your own devising. The moderator sets its price and its bonus."""

    kind = "project"
    form = "project {name} [with {spend}]: {purpose}"
    one_per = ("name",)

    name: Annotated[str, NewName("name")]
    spend: Spend = None
    purpose: Annotated[str, OrderText("purpose")]

    def check(self, draft: HomebrewDraft) -> Quote:
        book = draft.view.house
        starting = draft.earlier(StartProject)
        if slug(read_label(self.name)) in (*draft.view.own.nation.projects, *(slug(one.name) for one in starting)):
            raise Refused(f"You already have a project called {self.name}.")
        if len(unfinished(draft)) + len(starting) >= _terms(book).at_once:
            raise Refused(f"You can have only {count(_terms(book).at_once, 'project')} under way.")
        usual = book.currency().show(_terms(book).price)
        meaning = f"Begin {self.name}. The moderator sets its bonus and its price, which is usually {usual}."
        return Quote(meaning, {book.currency(): self.spend} if self.spend else {})


class FundProject(Order):
    """Pay toward one of your projects. With no amount, pay all that it still needs."""

    kind = "fund"
    form = "fund {project} [with {spend}]"
    one_per = ("project",)

    project: Annotated[str, Name("project", unfinished)]
    spend: Spend = None

    def check(self, draft: HomebrewDraft) -> Quote:
        project = draft.view.own.nation.projects[self.project]
        so_far = Instalments(project.paid, project.price)
        cost = {draft.view.house.currency(): so_far.taken(self.spend)}
        return Quote(f"Pay toward {project.name} ({so_far.after(self.spend)}).", cost)


def order_kinds(book: RuleBook) -> Iterator[type[Order]]:
    if book.projects:
        name = next(iter(book.projects.ideas), "Great Canal")
        units = money_words(book)
        example = f'project "{name}" with 1: it will carry grain to the capital'
        words = " ".join(("start begin new", *units))
        yield declare(StartProject, book.projects.help or StartProject.help(), example=example, extra_words=words)
        verbs = ("invest", "pay", "spend", "continue", *units)
        words = "project toward towards put"
        yield declare(FundProject, FundProject.help(), example=f"fund {name} with 2", verbs=verbs, extra_words=words)


def pay_for_projects(turn: HomebrewTurn) -> None:
    turn.carry_out(FundProject, _fund)
    turn.carry_out(StartProject, _start)


def _fund(turn: HomebrewTurn, given: Given[FundProject]) -> None:
    project = turn.state.factions[given.faction].projects[given.order.project]
    turn.charge(given, f"{SECTION}: {project.name}")
    project.paid += sum(given.quote.cost.values())
    if project.paid < project.price:
        text = f"{project.name} stands at {Instalments(project.paid, project.price)}."
        turn.tell(only(given.faction), "project-funded", SECTION, text)


def _start(turn: HomebrewTurn, given: Given[StartProject]) -> None:
    book = turn.state.house
    order = given.order
    faction = given.faction
    turn.require(faction, given.quote.cost)
    pricing = _price_ruling(turn, given)
    price = book.stats[book.currency().id].rounded(Fraction(turn.ask(pricing)))
    if not price:
        raise Refused("The moderator did not approve it.")
    project = Project(
        name=order.name, price=price, paid=min(order.spend or Decimal(0), price), bonus=_bonus(turn, given)
    )
    turn.pay(faction, book.currency(), project.paid, f"{SECTION}: {project.name}")
    turn.state.factions[faction].projects[slug(project.name)] = project
    gives = f"It will give {write_bonus(book.stats, project.bonus)}" if project.bonus else ""
    text = sentences(f"Work began on {project.name} ({Instalments(project.paid, price)})", gives)
    turn.tell(only(faction), "project-begun", SECTION, text, weight=Weight.NOTABLE, ruling=pricing.key)


def _price_ruling(turn: HomebrewTurn, given: Given[StartProject]) -> Ruling:
    return Ruling(
        key=f"project-price/{given.faction}/{slug(given.order.name)}",
        question=f"What does {turn.state.name_of(given.faction)}'s project {given.order.name} cost?",
        audience=only(given.faction),
        default=write_number(_terms(turn.state.house).price),
        bounds=(Decimal(0), Decimal(LARGEST)),
        context="0 refuses it.",
        about=f"On {given.order.name}:",
        quote=given.order.purpose,
        routine=given.order.purpose == STOCK_IDEA,
    )


def _bonus(turn: HomebrewTurn, given: Given[StartProject]) -> dict[str, Decimal]:
    """Ask the moderator for a project's bonus. An answer that cannot be read is asked again, with the reason."""
    book = turn.state.house
    context = f"Write amounts and stats, as in `+2 income, -1 unrest`, or `{EMPTY}`."
    while True:
        ruling = Ruling(
            key=f"project-bonus/{given.faction}/{slug(given.order.name)}",
            question=f"What bonus will {turn.state.name_of(given.faction)}'s project {given.order.name} give?",
            audience=only(given.faction),
            default=_terms(book).bonus or EMPTY,
            context=context,
            about=f"On {given.order.name}:",
            quote=given.order.purpose,
            routine=given.order.purpose == STOCK_IDEA,
        )
        try:
            return read_bonus(book.stats, turn.ask(ruling))
        except Refused as refusal:
            context = f"Your answer could not be used. {refusal}"


def bonus_of(faction: FactionId, project: Project) -> list[StatChange]:
    return [StatChange(faction, stat, Fraction(amount)) for stat, amount in project.bonus.items()]


def finish_projects(turn: HomebrewTurn) -> None:
    for faction in turn.factions:
        for project in turn.state.factions[faction].projects.values():
            if project.paid >= project.price and not project.finished:
                project.finished = True
                changed = describe(
                    turn.state.house, commit(turn, faction, bonus_of(faction, project), f"{SECTION}: {project.name}")
                )
                text = sentences(f"{project.name} is finished", changed)
                turn.tell(only(faction), "project-finished", SECTION, text, weight=Weight.MAJOR)


def foresee(draft: HomebrewDraft, forecast: Forecast) -> None:
    payments = {order.project: order.spend for order in draft.earlier(FundProject)}
    for key, project in forecast.position.nation.projects.items():
        progress = Instalments(project.paid, project.price)
        if not project.finished and progress.after(payments.get(key, Decimal(0))).complete:
            forecast.note(project.name, bonus_of(draft.view.faction, project))


def _check_rules(checker: RuleChecker) -> None:
    if projects := checker.book.projects:
        with checker.at("projects"):
            checker.money(MONEY)
            read_bonus(checker.book.stats, projects.bonus)


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    if projects := writer.book.projects:
        bonus = f" and gives {projects.bonus}" if projects.bonus else ""
        usual = f"Unless the moderator says otherwise, one costs {writer.book.currency().show(projects.price)}{bonus}."
        limit = f"You can have {count(projects.at_once, 'project')} under way. Begin with `project`, then `fund` it."
        yield "Projects", [projects.help, usual, limit]


def _carry_over(old: World, new: World) -> Iterator[Loss]:
    rewards = new.house.stats_of(StatType.MONEY, StatType.NUMBER, StatType.LADDER)
    for faction, nation in old.factions.items():
        for key, project in nation.projects.items():
            if new.house.projects is None:
                yield "Projects are lost", f"{nation.name} ({project.name})"
                continue
            bonus = {stat: amount for stat, amount in project.bonus.items() if stat in rewards}
            new.factions[faction].projects[key] = project.model_copy(update={"bonus": bonus})
            if bonus != project.bonus and not project.finished:
                yield "Projects lose part of their bonus", f"{nation.name} ({project.name})"


def _build(computer: ComputerPlayer) -> None:
    """Have the computer pay for one project at a time, with a third of its means."""
    draft = computer.draft
    book = computer.draft.view.house
    if book.projects is None or (share := draft.left[book.currency()] // 3) <= 0:
        return
    if under_way := list(unfinished(draft)):
        draft.try_add(computer.kinds_of(FundProject)[0](project=under_way[0], spend=share))
    elif book.projects.ideas and computer.random.random() < _URGE_TO_BUILD:
        name = computer.random.choice(book.projects.ideas)
        draft.try_add(computer.kinds_of(StartProject)[0](name=name, spend=share, purpose=STOCK_IDEA))


MECHANIC = Mechanic(
    order_kinds=order_kinds, check_rules=_check_rules, topics=_topics, carry_over=_carry_over, play_first=_build
)
