"""The moderators' catalogue: taking it as a spreadsheet, and sending a new one."""

from bot.games.access import Moderator, action
from bot.games.desk.revisions import SheetFormat, preview_of, revise
from bot.games.shared import audit
from bot.games.storage.positions import Position
from bot.messages import File, Message
from bot.statsheets.files import read_grids, write_csv, write_xlsx
from rules.core.contract.moderating import Amendment
from rules.core.wording.pages import Page
from rules.core.wording.words import slug


@action(Moderator)
def export(moderator: Moderator, extension: SheetFormat) -> Message:
    campaign = moderator.campaign
    data = campaign.workers.run(_written, campaign.position, campaign.game.name, extension)
    audit.record(campaign, moderator.caller, "Took the catalogue, with its secret columns.")
    lead = (
        "Edit this, and send it back with `/mod catalogue file:`. A row needs only a name and a price. "
        "Add any columns of your own."
    )
    return Message(Page("", lead), files=[File(f"{slug(campaign.game.name)}-catalogue.{extension}", data)])


def _written(position: Position, game: str, extension: SheetFormat) -> bytes:
    write = write_xlsx if extension == "xlsx" else write_csv
    rows = position.rules.require_catalogue().write(position.state)
    return write({"Catalogue": [[f"{game}: catalogue"], *rows]})


@action(Moderator)
def take(moderator: Moderator, file: File) -> Message:
    """Replace the catalogue with a spreadsheet's, after a preview."""
    campaign = moderator.campaign
    campaign.require_running()
    amendment = campaign.workers.run(_amendment, campaign.position, file)
    if not amendment.edits:
        return preview_of(f"{file.name} changes nothing", amendment.summary)
    done = "The catalogue is changed. Players can browse it with `/catalogue`."
    return revise(moderator, amendment.edits, "The catalogue", amendment.summary, done)


def _amendment(position: Position, file: File) -> Amendment:
    return position.rules.require_catalogue().amend(position.state, read_grids(file.data, file.name))
