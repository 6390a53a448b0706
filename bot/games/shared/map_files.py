"""A game's uploaded map: reading it, keeping its files, and showing a moderator what was found."""

from dataclasses import replace
from typing import Any

from sqlmodel import func, select

from bot import limits
from bot.games.campaign import Campaign
from bot.games.storage.positions import Position
from bot.maps import jobs
from bot.maps.model import Corrections, MapPicture, digests_in
from bot.maps.uploads import MapUpload, RevisedMap
from bot.messages import File, Message
from bot.store.tables import MapFile
from bot.work.workers import Workers
from rules.core.contract.map_rules import MapRules
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.errors import Refused
from rules.core.maps.atlas import Atlas
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count

_READING_MEGABYTES = 2048
_MOST_WARNINGS_SHOWN = 8
_ADVICE = (
    "In the numbered picture, sea is blue and what is left out is grey. To name places, set owners or mend anything, "
    "edit the sheet and send it with `/mod map file:`."
)


def rules_for_maps(rules: AnyRuleSet) -> MapRules[Any, Any]:
    """The rules for playing on an uploaded map. It refuses a game that has none."""
    if rules.map_rules is None:
        raise Refused(f"{rules.title} has a map of its own. Homebrew, Freeform and Realms can be played on yours.")
    return rules.map_rules


def key_of(position: Position) -> str:
    """The key by which a state names its map's files, or nothing."""
    return position.rules.map_rules.picture_key(position.state) if position.rules.map_rules else ""


def picture_of(campaign: Campaign) -> MapPicture | None:
    """The map's picture that today's state names, if any. A rollback changes the state, and so the picture."""
    return picture_at(campaign, campaign.position)


def picture_at(campaign: Campaign, position: Position) -> MapPicture | None:
    """The map's picture that a state names, if any."""
    ours = select(MapFile.data).where(MapFile.game_id == campaign.game.id)
    digests = digests_in(key_of(position))
    files = [data for digest in digests for data in campaign.session.stored(ours.where(MapFile.digest == digest))]
    if len(files) < len(digests):
        raise Refused("The picture of this game's map is missing. A moderator can undo the last edit to the map.")
    return MapPicture.from_files(*files) if files else None


def keep(campaign: Campaign, picture: MapPicture | None) -> None:
    """Store a map's files, unless the game has them already."""
    sizes = select(MapFile.digest, func.length(MapFile.data)).where(MapFile.game_id == campaign.game.id)
    kept = dict(campaign.session.stored(sizes))
    new = {digest: data for digest, data in (picture.files if picture else {}).items() if digest not in kept}
    if sum(kept.values()) + sum(map(len, new.values())) > limits.MAP_FILE_BYTES:
        raise Refused(
            f"A game keeps every map that it has had, up to {limits.MAP_FILE_BYTES // 2**20} MB in all, and this one "
            "would pass that. Save it as a PNG with few colours, which is far smaller."
        )
    campaign.session.add_all(MapFile(game_id=campaign.game.id, digest=key, data=data) for key, data in new.items())


def read_upload(workers: Workers, upload: MapUpload, today: Atlas | None, picture: MapPicture | None) -> RevisedMap:
    """Trace an uploaded picture or places sheet in a worker, with the extra memory that it needs."""
    allowance = replace(workers.allowance, megabytes=max(workers.allowance.megabytes, _READING_MEGABYTES))
    return workers.run_within(allowance, jobs.take_in, upload, today, picture)


def numbered_picture(workers: Workers, atlas: Atlas, picture: MapPicture | None) -> list[File]:
    """Draw the map with a number on each place. A map that the rules draw has no such picture."""
    if picture is None:
        return []
    image = workers.run(jobs.numbered_picture, atlas, picture)
    return [File("places.png", image, f"The map, with a number on each of its {len(atlas.places):,} places.")]


def places_sheet(workers: Workers, position: Position, picture: MapPicture | None, extension: str) -> File:
    """Write the map's places as a spreadsheet."""
    atlas = rules_for_maps(position.rules).atlas_of(position.state)
    assert atlas is not None
    corrections = picture.corrections if picture else Corrections()
    return File(f"places.{extension}", workers.run(jobs.write_places_sheet, atlas, corrections, extension))


def doubts(intake: RevisedMap) -> tuple[Section, list[File]]:
    """List what looks wrong with an upload. A long list is cut short, and attached in full."""
    lines = list(intake.warnings[:_MOST_WARNINGS_SHOWN])
    if len(lines) == len(intake.warnings):
        return Section("Take note", lines), []
    lines.append(f"And {len(intake.warnings) - len(lines):,} more, in the attached file.")
    return Section("Take note", lines), [File("warnings.txt", "\n".join(intake.warnings).encode())]


def report(workers: Workers, position: Position, intake: RevisedMap, extension: str) -> Message:
    """Tell a moderator what was found in a map that the game has taken in."""
    seas = sum(place.sea for place in intake.atlas.places.values())
    found = f"I found {count(len(intake.atlas.places) - seas, 'place')} of land and {count(seas, 'sea')}."
    warnings, attached = doubts(intake)
    files = [
        *numbered_picture(workers, intake.atlas, intake.picture),
        places_sheet(workers, position, intake.picture, extension),
        *attached,
    ]
    return Message(Page("", "", [Section("The map", [Line(found, note=_ADVICE)]), warnings]), files=files)
