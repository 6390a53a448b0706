"""A turn's results as they would be published now."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from bot.games.access import Moderator, action, query
from bot.games.cycle.cases import update_cases
from bot.games.cycle.holds import keep_holding
from bot.games.cycle.publication import Publication
from bot.games.cycle.review import progress, turn_buttons
from bot.games.cycle.turn_inputs import TurnInputs
from bot.games.playing.updates import update_page
from bot.games.shared import audit, history, map_files, update_pictures
from bot.games.shared.notices import note_peek
from bot.games.shared.turns import life_of
from bot.games.storage.positions import Position
from bot.maps.model import MapPicture
from bot.messages import File, Message
from bot.render.parts import plain_text
from bot.store.tables import Phase
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.money import LedgerLine
from rules.core.turns.rulings import Ruling
from rules.core.wording.pages import Line, Section
from rules.core.wording.words import pick


@query(Moderator)
def seat_names(moderator: Moderator) -> list[str]:
    state = moderator.campaign.state
    return [state.name_of(faction) for faction in state.seats]


@action(Moderator)
def preview(moderator: Moderator, typed: str | None, turn_id: int | None = None) -> Message:
    """Show the turn's results as they would go out now: the gazette, or one faction's report."""
    campaign = moderator.campaign
    game = campaign.game
    position = campaign.position
    campaign.require_started()
    if turn_id not in (None, game.turn_id):
        raise Refused("That turn has already been published.")
    seats = campaign.seating.names()
    faction = pick(typed, seats, "faction") if typed else None
    note_peek(campaign, "previewed this turn")
    inputs = TurnInputs.of(campaign)
    deadline = life_of(campaign).next_turns_deadline(campaign.now)
    earlier = history.ledger_between_turns(campaign, game.snapshot_id, campaign.state.turn)
    message, rulings = campaign.workers.run(
        _work_out,
        inputs,
        position,
        earlier,
        deadline,
        faction,
        map_files.picture_of(campaign),
        update_pictures.waiting(campaign),
    )
    cases = update_cases(campaign, rulings)
    keep_holding(campaign)
    whose = f" as {seats[faction]}" if faction else ""
    audit.record(campaign, moderator.caller, f"Previewed turn {campaign.state.turn}{whose}.")
    notes = ["This is a preview: nothing is published."]
    if cases:
        notes.append(progress(cases))
    if game.phase is Phase.OPEN:
        notes.append("The gazette will say that you looked while orders were open.")
    if not faction:
        notes.append("The file has the whole gazette, every report, and what is hidden from all.")
    page = replace(message.page, sections=[*message.page.sections, Section("", [Line(note=" ".join(notes))])])
    return replace(message, page=page, buttons=turn_buttons(campaign, cases, preview=False), ping=())


def _work_out(
    inputs: TurnInputs,
    position: Position,
    earlier_ledger: Sequence[LedgerLine],
    deadline: datetime | None,
    faction: FactionId | None,
    map_picture: MapPicture | None,
    pictures: Mapping[str, bytes],
) -> tuple[Message, Sequence[Ruling]]:
    publication = inputs.publication(inputs.work_out(position), earlier_ledger, deadline, map_picture, pictures)
    message = publication.report(faction, brief=False) if faction else _overview(publication, position.state.seats)
    return message, publication.results.record.rulings


def _overview(publication: Publication, seats: Sequence[FactionId]) -> Message:
    results = publication.results
    secret = results.only(lambda event: not event.audience.factions)
    pages = [
        update_page(results, results.update(None, whole=True)),
        results.gazette(),
        secret.account(),
        *map(results.report, seats),
    ]
    text = "\n\n\n".join(plain_text(page) for page in pages if page.lead or page.sections)
    return Message(
        results.gazette(brief=True),
        files=[File(f"preview-{results.number}.txt", text.encode())],
        picture=publication.overview(for_moderators=True),
        preceded_by=publication.update.for_everyone(),
    )
