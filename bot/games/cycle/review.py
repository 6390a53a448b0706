"""A turn's rulings as the moderators see them: in a list, and one at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.games.campaign import Campaign
from bot.games.cycle.cases import Case, posted_about, posts_of_parties
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.post_pages import shown_posts
from bot.games.playing.posts import posts_of
from bot.games.shared.notices import readers
from bot.messages import Action, Button, Message, Press
from bot.render.dice import show_dice
from bot.store.tables import Phase
from bot.text import DateAndTime, RichText, Story, code, spaced
from rules.core.model import FactionId
from rules.core.turns.post_rulings import poster_of
from rules.core.turns.rulings import Ruling
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, number, shortened

# Discord allows 25 buttons a message, and a card has a few of its own.
_MOST_OPTION_BUTTONS = 20
_LONGEST_REMARKS = 1000


@dataclass(frozen=True, slots=True)
class OnCard:
    """The subject of a button on a ruling's card."""

    turn_id: int
    number: int
    stamp: str
    option: int | None = None
    """None keeps the answer as it stands."""
    seen: str | None = None
    """The stamp of the verdict that the card showed. The first release's buttons have none."""

    def __str__(self) -> str:
        return f"{self.turn_id}/{self.number}/{self.stamp}/{'' if self.option is None else self.option}/{self.seen}"

    @classmethod
    def parse(cls, subject: str) -> "OnCard":
        turn_id, case, stamp, option, *seen = subject.split("/")
        return cls(int(turn_id), int(case), stamp, int(option) if option else None, next(iter(seen), None))


def in_words(ruling: Ruling, value: str) -> str:
    """An answer as a moderator reads it: its option's name, if it has one."""
    return (ruling.options or {}).get(value, value) or "no answer"


def progress(cases: Sequence[Case]) -> str:
    """Say how many rulings wait."""
    waiting = sum(case.waits for case in cases)
    if not waiting:
        return "No ruling waits."
    return "1 ruling waits." if waiting == 1 else f"{count(waiting, 'ruling')} wait."


def defaults_taken(cases: Sequence[Case]) -> str:
    """A sentence on the rulings that publishing leaves to their defaults, or nothing if there are none."""
    left = sum(case.waits and case.verdict is None for case in cases)
    return f"The default stands for {count(left, 'unanswered ruling')}." if left else ""


def turn_buttons(campaign: Campaign, cases: Sequence[Case], *, preview: bool = True) -> list[Button]:
    """The buttons for judging, previewing and publishing the turn."""
    game = campaign.game
    waiting = any(case.waits for case in cases)

    def press(action: Action, rest: str = "") -> Press:
        return Press(action, game.id, f"{game.turn_id}{rest}")

    buttons = []
    if waiting:
        buttons.append(Button("Judge", press(Action.NEXT_RULING, "/0"), "primary"))
        buttons.append(Button("Accept all defaults", press(Action.ACCEPT_RULINGS)))
    if preview:
        buttons.append(Button("Preview", press(Action.PREVIEW_TURN)))
    if game.phase is Phase.HELD:
        buttons.append(Button("Publish", press(Action.PUBLISH_TURN), "secondary" if waiting else "success"))
    return buttons


def hold_ends(campaign: Campaign, until: datetime) -> str:
    """Say when a held turn goes out by itself."""
    if campaign.game.paused_at:
        return "The game is paused, so the turn waits until you publish it."
    return RichText("Unless you publish it first, the turn goes out as it stands at {}.", DateAndTime(until))


def hold_notice(campaign: Campaign, until: datetime, cases: Sequence[Case], ping: Sequence[int]) -> Message:
    """Tell the desk that a turn is held."""
    lead = spaced(progress(cases), hold_ends(campaign, until))
    routine = sum(not case.waits for case in cases)
    note = [Line(note=f"`/mod queue` also lists {count(routine, 'ruling')} that need not wait.")] if routine else []
    page = Page(f"{campaign.turn_name} is held", lead, [Section("", note)])
    return Message(page, turn_buttons(campaign, cases), ping=ping)


def _standing(case: Case) -> str:
    """Say how a ruling has been answered so far."""
    if poster_of(case.ruling):
        if case.verdict is None:
            return "Read, with no reply" if case.row.settled else "No reply yet"
        return "Answered" if case.row.settled else "You answered before it changed. Confirm or rewrite that"
    default = f"Default: {shortened(in_words(case.ruling, case.ruling.default), 200)}"
    if case.verdict is None:
        return default
    answer = shortened(in_words(case.ruling, case.answer), 200)
    return f"Answered: {answer}" if case.row.settled else f"Your earlier answer, to confirm: {answer} · {default}"


def case_line(case: Case) -> Line:
    """A ruling in brief, for a list."""
    ruling = case.ruling
    note = " · ".join(filter(None, (_standing(case), show_dice(ruling.rolls))))
    return Line(f"{ruling.question} {ruling.context}", f"Ruling {case.number}", note, shortened(ruling.quote, 200))


def verdict_lines(case: Case) -> list[Line]:
    """The story and the effects of a ruling's verdict."""
    if case.verdict is None:
        return []
    lines = []
    if case.verdict.story:
        lines.append(Line(label="Reply" if poster_of(case.ruling) else "Story", quote=Story(case.verdict.story)))
    return lines + [Line(code(str(edit)), "Effect") for edit in case.verdict.effects]


def card(campaign: Campaign, case: Case, cases: Sequence[Case]) -> Message:
    """One ruling, with all that is needed to make it."""
    ruling = case.ruling
    buttons = _card_buttons(campaign, case, skippable=any(one.waits and one != case for one in cases))
    if faction := poster_of(ruling):
        return replace(_post_card(campaign, case, faction, progress(cases)), buttons=buttons)
    facts = [Line(ruling.context, note=show_dice(ruling.rolls), quote=ruling.quote)]
    for party, remarks in posted_about(ruling, posts_of_parties(campaign, ruling)).items():
        label = f"From {campaign.state.name_of(party)}'s post"
        facts.append(Line(label=label, quote=shortened("\n".join(remarks), _LONGEST_REMARKS)))
    if ruling.bounds:
        facts.append(Line(f"The answer is a number from {number(ruling.bounds[0])} to {number(ruling.bounds[1])}."))
    note = f"A story would be read by {readers(campaign, ruling.audience)}. {progress(cases)}"
    standing = [Line(_standing(case)), *verdict_lines(case), Line(note=note)]
    page = Page(f"Ruling {case.number}", ruling.question, [Section("", facts), Section("", standing)])
    return Message(page, buttons)


def _post_card(campaign: Campaign, case: Case, faction: FactionId, waiting: str) -> Message:
    """A faction's posts, whole."""
    row = OrderSheet.of(campaign, faction).row
    shown = shown_posts(campaign, row)
    lead = (
        f"{case.ruling.question} The rules carry out what is marked ✅. The rest has no effect unless you give it one."
    )
    note = f"Your reply goes to {campaign.state.name_of(faction)} with the results. {waiting}"
    standing = Section("", [Line(_standing(case)), *verdict_lines(case), Line(note=note)])
    author = next((post.author_id for post in reversed(posts_of(row))), None)
    return Message(Page(f"Ruling {case.number}", lead, [*shown.sections, standing]), files=shown.files, author=author)


def _card_buttons(campaign: Campaign, case: Case, *, skippable: bool) -> list[Button]:
    game = campaign.game
    options = case.ruling.options or {}

    def press(action: Action, option: int | None = None) -> Press:
        return Press(action, game.id, str(OnCard(game.turn_id, case.number, case.stamp, option, case.verdict_stamp)))

    is_post = poster_of(case.ruling) is not None
    if is_post:
        buttons = [Button("Keep my reply" if case.verdict else "No reply", press(Action.ANSWER_RULING))]
    elif 0 < len(options) <= _MOST_OPTION_BUTTONS:
        buttons = [
            Button(name, press(Action.ANSWER_RULING, index), "success" if key == case.answer else "secondary")
            for index, (key, name) in enumerate(options.items())
        ]
    else:
        buttons = [Button("Keep my answer" if case.verdict else "Keep the default", press(Action.ANSWER_RULING))]
    buttons.append(Button("Reply…" if is_post else "Write…", press(Action.WRITE_RULING), "primary"))
    if skippable:
        buttons.append(Button("Skip", Press(Action.NEXT_RULING, game.id, f"{game.turn_id}/{case.number}")))
    return buttons
