"""The moderators' map: seeing it whole, sending a new picture or places sheet, and ceding a place."""

from dataclasses import replace

from bot.games.access import Moderator, action, query
from bot.games.campaign import Campaign
from bot.games.desk import editing
from bot.games.desk.revisions import SheetFormat, revise
from bot.games.shared import audit, map_files
from bot.games.storage.positions import Position
from bot.maps.model import MapToPaint
from bot.maps.uploads import MapUpload
from bot.messages import Message
from rules.core.contract.moderating import Amendment
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits
from rules.core.maps.atlas import Atlas
from rules.core.model import FactionId
from rules.core.wording.pages import Page
from rules.core.wording.words import pick, slug

_NOBODY = "nobody"


def _atlas(campaign: Campaign) -> Atlas:
    atlas = map_files.rules_for_maps(campaign.rules).atlas_of(campaign.state)
    if atlas is None:
        raise Refused("This game has no map yet. Send a picture with `/mod map file:`.")
    return atlas


@action(Moderator)
def show(moderator: Moderator, extension: SheetFormat) -> Message:
    """Send the whole map and its places sheet."""
    campaign = moderator.campaign
    atlas = _atlas(campaign)
    picture = map_files.picture_of(campaign)
    painting = map_files.rules_for_maps(campaign.rules).overview(campaign.state, True)
    files = [
        *map_files.numbered_picture(campaign.workers, atlas, picture),
        map_files.places_sheet(campaign.workers, campaign.position, picture, extension),
    ]
    audit.record(campaign, moderator.caller, "Took the whole map and its places sheet, with every faction's secrets.")
    lead = "These show every faction's secrets. Edit the sheet, and send it back with `/mod map file:`."
    return Message(Page("", lead), files=files, picture=MapToPaint(painting, picture) if painting else None)


@action(Moderator)
def take(moderator: Moderator, upload: MapUpload, extension: SheetFormat) -> Message:
    """Change the map to an uploaded picture or places sheet, after a preview."""
    campaign = moderator.campaign
    workers = campaign.workers
    campaign.require_running()
    today = map_files.rules_for_maps(campaign.rules).atlas_of(campaign.state)
    intake = map_files.read_upload(workers, upload, today, map_files.picture_of(campaign))
    amendment, after = workers.run(_amended, campaign.position, intake.atlas)
    warnings, attached = map_files.doubts(intake)
    pictures = map_files.numbered_picture(workers, intake.atlas, intake.picture)
    # Before the edits are made, since from then on other writers wait.
    sheet = map_files.places_sheet(workers, after, intake.picture, extension)
    summary = [*amendment.summary, warnings]
    done = revise(moderator, amendment.edits, "The map", summary, "The map is changed.", [*pictures, *attached])
    map_files.keep(campaign, intake.picture)
    return replace(done, files=[*pictures, sheet])


def _amended(position: Position, atlas: Atlas) -> tuple[Amendment, Position]:
    amendment = map_files.rules_for_maps(position.rules).amend(position.state, atlas)
    return amendment, Position(position.rules, apply_edits(position.rules, position.state, amendment.edits).state)


@query(Moderator)
def place_names(moderator: Moderator) -> list[str]:
    return [place.name for place in _atlas(moderator.campaign).places.values() if not place.sea]


@query(Moderator)
def place_lists(moderator: Moderator, typed_owner: str, typed: str) -> list[str]:
    """The list so far, with each way to finish its last name: a place of that faction's or, with none, a free one."""
    *earlier, last = (name.strip() for name in typed.split(","))
    owners = moderator.campaign.seating.names()
    owner = owners[pick(typed_owner, owners, "faction")] if typed_owner else ""
    land = (
        one.name for one in _atlas(moderator.campaign).places.values() if not one.sea and (one.owner or "") == owner
    )
    return [", ".join([*earlier, name]) for name in land if name not in earlier and slug(last) in slug(name)]


@query(Moderator)
def owner_names(moderator: Moderator) -> list[str]:
    return list(_owners(moderator.campaign).values())


def _owners(campaign: Campaign) -> dict[FactionId | None, str]:
    state = campaign.state
    return {key: state.name_of(key) for key, faction in state.factions.items() if faction.active} | {None: _NOBODY}


@action(Moderator)
def cede(moderator: Moderator, typed_place: str, typed_owner: str) -> Message:
    """Give a place to a faction, or to nobody."""
    campaign = moderator.campaign
    atlas = _atlas(campaign)
    owners = _owners(campaign)
    places = atlas.places
    key = atlas.numbered(typed_place) or pick(typed_place, {key: place.name for key, place in places.items()}, "place")
    owner = pick(typed_owner, owners, "faction")
    if (places[key].owner or _NOBODY) == owners[owner]:
        raise Refused(f"{places[key].name} already belongs to {owners[owner]}.")
    edit = map_files.rules_for_maps(campaign.rules).cede(campaign.state, key, owner)
    prepared = editing.prepare(campaign, [edit], "Ceded by a moderator")
    done = f"{places[key].name} goes from {places[key].owner or _NOBODY} to {owners[owner]}."
    loser = next((faction for faction, name in owners.items() if name == places[key].owner), None)
    news = {loser: f"taken {places[key].name} from you", owner: f"given you {places[key].name}"}
    letters = {faction: f"A moderator has {what_was_done}." for faction, what_was_done in news.items() if faction}
    return Message(Page("", done, [editing.put_in_force(moderator, prepared, done, letters)]))
