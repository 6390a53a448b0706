"""`/mod update`: the moderator's own story of a turn, which goes out before its results."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from bot.games.access import Moderator, action, query
from bot.games.campaign import Campaign
from bot.games.cycle.holds import keep_holding
from bot.games.desk.audiences import read_audience
from bot.games.playing.maps import public_map
from bot.games.playing.updates import picture_insert
from bot.games.replies.forms import LONGEST_INPUT, Form, text_boxes
from bot.games.shared import audit, map_files, update_pictures
from bot.games.shared.deadline_text import deadline_line
from bot.games.shared.notices import notices_of, readers, set_notices, update_of
from bot.messages import Action, Button, File, Message, Press
from bot.render.nations import table_figures
from bot.render.parts import width
from bot.render.updates import Insert, Passage, PassageKind, is_passage, note, update_messages
from bot.updates.people import with_people_named
from bot.updates.reading import read_update, written_out
from bot.updates.uploads import is_awaited, unpacked, with_pictures
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.turns.events import Audience, only
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, listed, shortened

_MOST_BOXES = 5
_HINT = "Markdown works. So do {map}, {stats}, and {to: a faction} … {end} round a private part."


@query(Moderator)
def form(moderator: Moderator) -> Form:
    """The form for the turn's update. It holds the one that waits, if there is one."""
    campaign = moderator.campaign
    campaign.require_running()
    filled = [""]
    for paragraph in _paragraphs(campaign, update_of(campaign.rows.turn())):
        if filled[-1] and width(f"{filled[-1]}\n\n{paragraph}") > LONGEST_INPUT:
            filled.append("")
        filled[-1] = f"{filled[-1]}\n\n{paragraph}".strip()
    if len(filled) > _MOST_BOXES or max(map(width, filled)) > LONGEST_INPUT:
        raise Refused("The update that waits is too long for a form. Replace it with `/mod update file:`.")
    boxes = text_boxes("The update", min(len(filled) + 1, _MOST_BOXES))
    boxes[: len(filled)] = [replace(box, filled=text) for box, text in zip(boxes, filled, strict=False)]
    boxes[0] = replace(boxes[0], hint=_HINT)
    return Form(f"Update for turn {campaign.state.turn}", Action.WRITE_UPDATE, "", boxes)


@action(Moderator)
def write(moderator: Moderator, values: Mapping[str, str]) -> Message:
    """Take an update from its form."""
    text = "\n\n".join(values[name] for name in sorted(values))
    return _take(moderator, [File("update.md", text.encode(errors="replace"))])


@action(Moderator)
def send(moderator: Moderator, files: Sequence[File]) -> Message:
    """Take an update as files. A text replaces the one that waits, and pictures alone are added to it."""
    return _take(moderator, files)


def _take(moderator: Moderator, files: Sequence[File]) -> Message:
    campaign = moderator.campaign
    campaign.require_running()
    earlier = update_of(campaign.rows.turn())
    passages, new = campaign.workers.run(_read, files, earlier, campaign.seating.names())
    if not passages:
        raise Refused("That update is empty.")
    names = campaign.rows.member_names()
    passages = [with_people_named(passage, names) for passage in passages]
    pictures = update_pictures.pictures_of(campaign, passages) | {file.name: file.data for file in new}
    warnings = list(_warnings(campaign, passages))
    if made_way := update_pictures.keep(campaign, passages, new):
        warnings.append(f"To make room, I no longer keep {count(made_way, 'picture')} of the oldest updates.")
    _set(campaign, passages)
    keep_holding(campaign)
    audit.record(campaign, moderator.caller, f"Wrote the update for turn {campaign.state.turn}.")
    replaced = _given_back(campaign, earlier) if _loses_words(earlier, passages) else []
    lines = [
        *_who_reads_what(campaign, passages),
        *(Line(f"⚠️ {warning}") for warning in warnings),
        Line(deadline_line(campaign), note="The update that it replaces is attached." if replaced else ""),
    ]
    lead = "It is shown above, and goes out first when the turn is published."
    page = Page(f"The update for turn {campaign.state.turn} is ready", lead, [Section("", lines)])
    return Message(page, _buttons(campaign), replaced, preceded_by=_proof(campaign, passages, pictures))


def _read(
    files: Sequence[File], earlier: Sequence[Passage], seats: Mapping[FactionId, str]
) -> tuple[list[Passage], list[File]]:
    upload = unpacked(files)
    passages = earlier if upload.text is None else read_update(upload.text, partial(read_audience, seats))
    return with_pictures(passages, upload.pictures)


def _set(campaign: Campaign, passages: Sequence[Passage]) -> None:
    turn = campaign.rows.turn()
    others = [notice for notice in notices_of(turn) if not is_passage(notice)]
    set_notices(turn, [*others, *(passage.event for passage in passages)])


def _loses_words(earlier: Sequence[Passage], now: Sequence[Passage]) -> bool:
    return any(passage.kind is PassageKind.TEXT and passage not in now for passage in earlier)


def _paragraphs(campaign: Campaign, passages: Sequence[Passage]) -> list[str]:
    # A name with a comma in it would be read as two.
    return written_out(passages, lambda faction: campaign.seating.names().get(faction, faction).replace(",", ""))


def _given_back(campaign: Campaign, passages: Sequence[Passage]) -> list[File]:
    return [File(f"update-{campaign.state.turn}.md", "\n\n".join(_paragraphs(campaign, passages)).encode())]


def _buttons(campaign: Campaign) -> list[Button]:
    game = campaign.game
    return [
        Button("Edit…", Press(Action.WRITE_UPDATE, game.id), "primary"),
        Button("Withdraw", Press(Action.WITHDRAW_UPDATE, game.id, str(campaign.state.turn))),
    ]


def _proof(campaign: Campaign, passages: Sequence[Passage], pictures: Mapping[str, bytes]) -> list[Message]:
    """Show each part under its readers' names.

    The map and the table would give away the results, so they are not drawn.
    """

    def insert_for(passage: Passage) -> Insert:
        if is_awaited(passage):
            return note(f"({passage.body} goes here.)")
        if passage.kind is PassageKind.PICTURE:
            return picture_insert(passage, pictures)
        return note("(The map goes here.)" if passage.kind is PassageKind.MAP else "(The table of nations goes here.)")

    return [
        message
        for audience, part in groupby(passages, lambda passage: passage.audience)
        for message in update_messages(_for(campaign, audience), list(part), insert_for)
    ]


def _for(campaign: Campaign, audience: Audience) -> str:
    return "For everyone" if audience.public else f"Only for {readers(campaign, audience)}"


def _who_reads_what(campaign: Campaign, passages: Sequence[Passage]) -> list[Line]:
    words = Counter[Audience]()
    pictures = Counter[Audience]()
    for passage in passages:
        words[passage.audience] += len(passage.body.split()) if passage.kind is PassageKind.TEXT else 0
        if passage.kind in (PassageKind.PICTURE, PassageKind.MAP):
            pictures[passage.audience] += 1
    lines = []
    for audience in words:
        amounts = ((words[audience], "word"), (pictures[audience], "picture"))
        told = listed(count(number, noun) for number, noun in amounts if number)
        lines.append(Line(told or "The table of nations", _for(campaign, audience)))
    return lines


def _warnings(campaign: Campaign, passages: Sequence[Passage]) -> Iterator[str]:
    if awaited := [shortened(passage.body, 60) for passage in passages if is_awaited(passage)]:
        yield f"I do not have {listed(dict.fromkeys(awaited), most=6)}. Add pictures with `/mod update picture:`."
    has_public_map = any(passage.kind is PassageKind.MAP and passage.audience.public for passage in passages)
    if has_public_map and public_map(campaign.position, map_files.picture_of(campaign)) is None:
        yield "This game has no map that everyone may see, so `{map}` shows nothing outside a faction's own part."
    has_table = any(passage.kind is PassageKind.STATS for passage in passages)
    if has_table and not table_figures(campaign.rules, campaign.state):
        yield "This game makes no figure public, so `{stats}` shows nothing."
    named = {faction for passage in passages for faction in passage.audience.factions}
    if unread := named.difference(campaign.seating.readers()):
        yield f"Nobody plays {readers(campaign, only(*unread))} now."


@action(Moderator, turn_bound=False)
def withdraw(moderator: Moderator, turn: str) -> Message:
    campaign = moderator.campaign
    passages = update_of(campaign.rows.turn())
    if not passages or int(turn) != campaign.state.turn:
        raise Refused("That update has already gone out, or been withdrawn.")
    _set(campaign, [])
    page = Page("", f"Withdrew the update for turn {turn}. Here it is, to keep.")
    return Message(page, files=_given_back(campaign, passages))
