"""A tap acts on what the person saw. One that has outlived its turn says so, and asks again."""

from dataclasses import replace
from typing import TypeVar

from bot.games.access import Caller, NeedsAnswer, Question, Request
from bot.games.campaign import Campaign
from bot.store.tables import Member
from rules.core.errors import Refused
from rules.core.state import SETUP_TURN

T = TypeVar("T")


def run_as_shown(request: Request[T], campaign: Campaign, caller: Caller, member: Member | None) -> T:
    """Run a use case, tying whatever it asks to this game, this turn and this attempt at it."""
    turn = campaign.position.turn_number
    here = replace(caller, game_id=campaign.game.id, turn=turn, turn_id=campaign.game.turn_id)
    news = _what_has_moved(caller, here) if request.turn_bound else ""
    if not news:
        return request.run(request.asker.admit(campaign, here, member))

    # It is tried first, so that nobody is asked about something that would then be refused.
    here = replace(here, answered=())
    asker = request.asker.admit(campaign, here, member)
    try:
        request.run(asker)
    except NeedsAnswer as asked:
        raise NeedsAnswer(asked.question, here, news) from None
    except Refused as refusal:
        raise Refused(f"{news} {refusal}") from None
    raise NeedsAnswer(Question("Nothing has changed.", answers=(f"Do it for turn {turn}",)), here, news)


def _what_has_moved(shown: Caller, here: Caller) -> str:
    """Say how the turn in hand differs from the one that was shown, or nothing if it does not."""
    what = f"“{shown.tapped}”" if shown.tapped else "That"
    if shown.turn is None or here.turn is None:
        return ""
    if shown.turn != here.turn:
        then = "the time before the start" if shown.turn == SETUP_TURN else f"turn {shown.turn}"
        return f"{what} was for {then}, and it is now turn {here.turn}."
    if shown.turn_id not in (None, here.turn_id):
        return f"{what} was for turn {here.turn} as it stood before a rollback."
    return ""
