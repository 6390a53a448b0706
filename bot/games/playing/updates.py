"""A turn's update as its readers get it, with its pictures, map and table in their places."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePosixPath

from bot.games.campaign import Campaign
from bot.games.playing.maps import first_map, public_map
from bot.games.shared import map_files, update_pictures
from bot.games.storage.positions import Position
from bot.maps.model import MapPicture
from bot.messages import File, Message
from bot.render.parts import LONGEST_ALT_TEXT, cut_to, drawn
from bot.render.reports import Results
from bot.render.updates import Insert, Passage, PassageKind, note, update_messages
from rules.core.model import FactionId
from rules.core.wording.pages import Page, Section
from rules.core.wording.prose import listed


def picture_insert(passage: Passage, pictures: Mapping[str, bytes]) -> Insert:
    """A passage's picture as a file. One that never came, or is no longer kept, leaves its caption."""
    if passage.body not in pictures:
        return note(passage.caption)
    alt_text = cut_to(passage.caption, LONGEST_ALT_TEXT) or "A picture from the moderator"
    return File(f"picture{PurePosixPath(passage.body).suffix}", pictures[passage.body], alt_text)


@dataclass(frozen=True, slots=True)
class Update:
    """A turn's update, ready to be written for each reader.

    It may have maps to draw, which is a job for a worker process.
    """

    results: Results
    pictures: Mapping[str, bytes]
    map_picture: MapPicture | None

    def for_everyone(self) -> list[Message]:
        return self._messages(f"Update · {self.results.name}", self.results.update(None), None)

    def for_faction(self, faction: FactionId) -> list[Message]:
        """The messages of a faction's own part, which the public does not get."""
        own = [passage for passage in self.results.update(faction) if not passage.audience.public]
        return self._messages(f"Update for {self.results.state.name_of(faction)} · {self.results.name}", own, faction)

    def _messages(self, title: str, passages: list[Passage], reader: FactionId | None) -> list[Message]:
        def insert_for(passage: Passage) -> Insert:
            if passage.kind is PassageKind.PICTURE:
                return picture_insert(passage, self.pictures)
            if passage.kind is PassageKind.STATS:
                return self.results.table()
            return self._map(reader)

        return update_messages(title, passages, insert_for)

    def _map(self, reader: FactionId | None) -> Insert:
        position = Position(self.results.rules, self.results.state)
        if reader is None:
            picture = public_map(position, self.map_picture)
        else:
            picture = first_map(position, reader, self.map_picture) if reader in position.state.seats else None
        return drawn(picture) if picture else Section("", [])


def read_again(campaign: Campaign, results: Results, reader: FactionId | None) -> list[Message]:
    """A published update: the public's, or one faction's own part."""
    if not (passages := results.update(reader)):
        return []
    map_picture = map_files.picture_at(campaign, Position(results.rules, results.state))
    update = Update(results, update_pictures.pictures_of(campaign, passages), map_picture)
    if reader is None:
        return campaign.workers.run(update.for_everyone)
    return campaign.workers.run(update.for_faction, reader)


def update_page(results: Results, passages: Sequence[Passage]) -> Page:
    """An update for a text file, which has only the captions of pictures."""
    sections = []
    for audience, part in groupby(passages, lambda passage: passage.audience):
        names = listed(results.state.name_of(one) for one in audience.factions if one in results.state.factions)
        words = "\n\n".join(filter(None, map(_in_words, part)))
        sections.append(Section("" if audience.public else f"Only for {names}", [words]))
    return Page(f"Update · {results.name}", "", sections)


def _in_words(passage: Passage) -> str:
    if passage.kind is PassageKind.PICTURE:
        return f"[Picture: {passage.caption}]" if passage.caption else "[Picture]"
    return passage.words
