"""Questions to whoever gave a command, as screens."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.access import CONFIRM, Caller, NeedsAnswer
from bot.games.replies.screens import Answer, Menu, Screen, Tap
from bot.games.running.finding import WhichGame
from bot.messages import File, Message, say
from bot.text import spaced
from rules.core.wording.pages import Line, Page, Section

_MOST_GAMES_AS_BUTTONS = 20
_LONGEST_QUOTED = 1500


def question_screen(asked: NeedsAnswer) -> Screen:
    """The question under its preview, with a button for each answer."""
    question = asked.question
    caller = asked.caller
    taps = [
        Tap(
            label,
            Answer(replace(caller, answered=(*caller.answered, (question, label)))),
            style="danger" if label == CONFIRM else "primary",
        )
        for label in question.answers
    ]
    text = spaced(asked.news, question.text) if asked.news else question.text
    shown = say(text)
    if preview := question.preview:
        shown = replace(preview, page=replace(preview.page, sections=[*preview.page.sections, Section("", [text])]))
    if caller.written:
        # A question lives in memory, and must not take the only copy with it when it expires.
        copy = given_back(caller.written)
        page = replace(shown.page, sections=[*copy.page.sections, *shown.page.sections])
        shown = replace(shown, page=page, files=[*shown.files, *copy.files])
    return Screen(shown.page, files=shown.files, picture=shown.picture, taps=[*taps, _cancel()], asks=caller)


def which_game_screen(asked: WhichGame, caller: Caller) -> Screen:
    """Ask which of several games a command is for."""
    taps = [
        Tap(game.name, Answer(replace(caller, game_id=game.id, turn=game.turn)), style="primary")
        for game in asked.games
    ]
    page = Page("", str(asked))
    if len(taps) > _MOST_GAMES_AS_BUTTONS:
        return Screen(page, menus=[Menu("Choose a game", taps)], taps=[_cancel()], asks=caller)
    return Screen(page, taps=[*taps, _cancel()], asks=caller)


def _cancel() -> Tap:
    return Tap("Cancel", Answer(None))


def given_back(written: str) -> Message:
    """Return what someone typed into a form that was not taken, so that they need not write it again."""
    lines: Sequence[Line] = [Line(label="What you wrote", quote=written)]
    files = []
    if len(written) > _LONGEST_QUOTED:
        lines = [Line("What you wrote is attached.")]
        files = [File("what-you-wrote.txt", written.encode(errors="replace"))]
    return Message(Page("", "", [Section("", lines)]), files=files)
