"""`/rules` and `/help`."""

from collections.abc import Sequence
from contextlib import suppress

from bot.games.access import Visitor, query
from bot.games.replies.screens import Screen, Tap
from bot.messages import Message
from bot.render.manual import readable_topics, rules_page
from bot.render.orders import bare_verb, by_heading, gist, kind_page
from bot.render.suggestions import with_remark
from bot.text import code
from rules.core.errors import Refused
from rules.core.orders import Order
from rules.core.orders.forms import form_of
from rules.core.state import SETUP_TURN
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.words import pick, stems
from rules.registry import RULE_SETS

_FOR_PLAYERS = (
    Line("`/game join`, `apply` and `leave`", "A seat"),
    Line(
        "`/order form`, `add`, `paste`, `post`, `upload`, `list`, `cancel`, `repeat` and `standing`, then `/ready`",
        "Orders",
    ),
    Line("`/catalogue`", "Things to buy, in a game that has them"),
    Line("`/diplomacy` and `/covert`", "Treaties and spies"),
    Line("`/status`, `/map`, `/chart`, `/report`, `/ledger`, `/news`, `/rules`, `/turn status`", "Look things up"),
    Line("`/game atlas`", "The whole campaign as a web page"),
    Line("`/pm`, or just message the bot", "Reach the moderator"),
    Line("`/roll 2d6+3`, and `/turn rolls` for the log", "Dice"),
    Line("`/forget`", "Erase your data"),
)
_FOR_MODERATORS = (
    Line("`/game create`, `settings`, `start`, `pause`, `resume` and `end`", "The game"),
    Line("`/game assign`, `replace`, `unseat`, `promote`, `demote` and `handover`", "People"),
    Line("`/turn schedule`, `extend`, `preview`, `resolve`, `publish` and `rollback`", "Turns"),
    Line("`/mod queue`, `rule`, `reply` and `announce`", "The desk"),
    Line("`/mod orders` and `update`", "The turn in one file, and your story of it"),
    Line("`/mod view`, `order`, `edit` and `sheet`", "See and change a faction"),
    Line("`/mod nation add`, `split`, `merge`, `rename`, `retire` and `questions`", "Nations that come and go"),
    Line("`/mod nation run`, and `/mod say`", "Play a faction yourself"),
    Line("`/mod amend`, `stat` and `catalogue`", "Your own rules"),
    Line("`/mod map` and `cede`", "Your own map"),
    Line("`/mod audit`; `/game export`, `import`, `repair` and `delete`", "Upkeep"),
)


@query(Visitor)
def explain_rules(visitor: Visitor, typed: str | None) -> Message:
    campaign = visitor.campaign
    return Message(rules_page(campaign.rules, campaign.state.house, typed, moderator=visitor.is_moderator))


@query(Visitor)
def topic_names(visitor: Visitor) -> dict[str, str]:
    topics = readable_topics(visitor.campaign.rules, visitor.campaign.state.house, moderator=visitor.is_moderator)
    return {topic.id: topic.title for topic in topics}


@query(Visitor)
def kind_names(visitor: Visitor) -> dict[str, str]:
    kinds = visitor.campaign.rules.order_kinds(visitor.campaign.state.house)
    # The name is the value too, since a kind's id may also be a command's name.
    names = {_unique_name(kind, kinds): kind for kind in kinds}
    return {name: with_remark(name, form_of(kind).usage) for name, kind in names.items()}


def _unique_name(kind: type[Order], kinds: Sequence[type[Order]]) -> str:
    """A kind's verb, or its id if the verb would find another kind too."""
    verb = bare_verb(kind)
    with suppress(Refused):
        if _find_kind(verb, kinds) is kind:
            return verb
    return kind.kind


@query(Visitor)
def explain(visitor: Visitor, typed: str | None, command: Page | None = None) -> Message:
    """Answer `/help`. `command` is the help for a command of the name that was typed, if there is one."""
    campaign = visitor.campaign
    kinds = campaign.rules.order_kinds(campaign.state.house)
    if typed and command:
        return Message(_with_namesake(command, typed, kinds))
    if typed:
        return Message(kind_page(_find_kind(typed, kinds)))
    groups = _usable_kinds(visitor)
    sections = [
        Section("Commands", _FOR_PLAYERS),
        Section("For moderators", _FOR_MODERATORS if visitor.is_moderator else ()),
        *(Section(heading, [" · ".join(map(bare_verb, kinds))]) for heading, kinds in groups.items()),
        Section(
            "", [Line(note="The buttons give examples. Name an order or a command after `/help` to read all about it.")]
        ),
    ]
    taps = [Tap(heading, examples(heading)) for heading in groups]
    return Screen(Page(f"Playing {campaign.rules.title}", "", sections), taps=taps, stays=True, explains_embeds=True)


@query(Visitor)
def examples(visitor: Visitor, heading: str) -> Message:
    lines = [Line(f"{code(kind.example)} {gist(kind)}.") for kind in _usable_kinds(visitor).get(heading, ())]
    return Message(Page(heading, "" if lines else "The game has no such orders now.", [Section("", lines)]))


def _with_namesake(command: Page, typed: str, kinds: Sequence[type[Order]]) -> Page:
    """A command's help, with that of any order of the same name. A slash asks for the command alone."""
    namesakes = [kind for kind in kinds if stems(typed) in form_of(kind).phrases]
    with suppress(Refused):
        namesakes = [_find_kind(typed, kinds)]
    if typed.startswith("/") or not namesakes:
        return command
    pages = [*map(kind_page, namesakes), command]
    sections = [section for page in pages for section in (Section(page.title, [page.lead]), *page.sections)]
    return Page("", "", sections)


def _usable_kinds(visitor: Visitor) -> dict[str, list[type[Order]]]:
    state = visitor.campaign.state
    kinds = visitor.campaign.rules.order_kinds(state.house)
    return by_heading(kind for kind in kinds if state.turn == SETUP_TURN or not kind.before_start)


def _find_kind(typed: str, kinds: Sequence[type[Order]]) -> type[Order]:
    """Find a kind of order by its id, by any verb that gives it, or by the start of its name."""
    named = [kind for kind in kinds if kind.kind == typed]
    if not named:
        named = [kind for kind in kinds if stems(typed) in form_of(kind).phrases]
    return named[0] if len(named) == 1 else pick(typed, {kind: bare_verb(kind) for kind in kinds}, "order")


def help_without_a_game() -> Message:
    games = [Line(rules.summary, rules.title) for rules in RULE_SETS.values()]
    lead = "I run turn-based nation games. Someone with Manage Server starts one with `/game create`."
    return Message(
        Page("Turnkeeper", lead, [Section("Games", games), Section("For players", _FOR_PLAYERS)]), explains_embeds=True
    )
