"""The campaign's atlas, from a game in the database or from its export."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from pydantic import ValidationError
from sqlmodel import select

from bot import limits
from bot.atlas.document import write_atlas
from bot.atlas.model import EVERYTHING, MODERATORS_COPY, PUBLIC, AtlasSource, Edition, Moment
from bot.games.access import Caller, Moderator, Player, Visitor, action, query
from bot.games.campaign import Campaign
from bot.games.record.archive_files import DAMAGED
from bot.games.record.archive_format import Archive, ArchivedSnapshot
from bot.games.running.service import Done, Games
from bot.games.shared import audit, history
from bot.games.storage.positions import position_at
from bot.games.storage.stored import CHANGES, RECORDS, read_change, read_record, stored_rules
from bot.messages import File, Message
from bot.store.database import compressed
from bot.store.tables import MapFile, Phase, Snapshot, UpdatePicture
from rules.core.contract.ruleset import AnyState
from rules.core.contract.scenario import read_toml
from rules.core.errors import Refused
from rules.core.history.changes import Resolved, SetUp
from rules.core.model import explain
from rules.core.money import LedgerLine
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.words import pick, slug

EditionName = Literal["public", "faction", "everything", "moderator"]

_OPENING_IT = "Download it and open it in a browser. It needs no connection."
_NOT_YET = "The atlas of everything waits for the end of the game. Until then, only the moderator's copy has it all."


@dataclass(frozen=True, slots=True)
class _Source:
    """A game as it is stored, which is cheap to send to a worker process."""

    name: str
    rules_id: str
    snapshots: Sequence[Snapshot]
    """Those that led to the present, oldest first."""
    map_files: Mapping[str, bytes]
    pictures: Mapping[str, bytes]

    @classmethod
    def of_campaign(cls, campaign: Campaign) -> Self:
        game = campaign.game
        stored = campaign.session.stored
        maps = stored(select(MapFile.digest, MapFile.data).where(MapFile.game_id == game.id))
        pictures = stored(select(UpdatePicture.key, UpdatePicture.data).where(UpdatePicture.game_id == game.id))
        return cls(game.name, campaign.rules.id, history.line_to_present(campaign), dict(maps), dict(pictures))

    @classmethod
    def of_archive(cls, archive: Archive) -> Self:
        game = archive.game
        stored = {one.id: _as_stored(one) for one in archive.snapshots()}
        maps = {file.digest: file.data for file in game.map_files}
        pictures = {file.key: file.data for file in game.update_pictures}
        return cls(game.name, game.rules_id, history.line_to(game.snapshot_id, stored), maps, pictures)

    def present(self) -> AnyState:
        return position_at(stored_rules(self.rules_id), self.snapshots[-1]).state

    def write(self, edition: Edition) -> bytes:
        first = read_change(self.snapshots[0].change)
        story = read_toml(first.scenario).get("story", "") if isinstance(first, SetUp) else ""
        annals = AtlasSource(
            self.name, stored_rules(self.rules_id), story, self._moments(), self.map_files, self.pictures
        )
        return write_atlas(annals, edition)

    def _moments(self) -> Iterator[Moment]:
        rules = stored_rules(self.rules_id)
        paid_between: list[LedgerLine] = []
        for snapshot in self.snapshots:
            if isinstance(read_change(snapshot.change), Resolved):
                results = history.read_results(rules, snapshot).after(paid_between)
                yield Moment(results.state, results)
                paid_between = []
            elif snapshot is self.snapshots[-1]:
                yield Moment(self.present())
            else:
                paid_between += read_record(snapshot.record).ledger


def _as_stored(one: ArchivedSnapshot) -> Snapshot:
    state = compressed(json.dumps(one.state).encode())
    links = one.model_dump(exclude={"change", "state", "record"})
    change = CHANGES.write(one.change)
    record = RECORDS.write(one.record)
    return Snapshot(**links, change=change, state=state, record=record, game_id=0, digest="")


def from_export(archive: Archive, edition: Edition, typed_faction: str | None) -> bytes:
    """Make an edition of the atlas from an exported game."""
    if not archive.intact:
        raise Refused(f"{DAMAGED}: it does not match its checksum. `turnkeeper verify` may show where.")
    if edition == EVERYTHING and archive.game.phase is not Phase.ENDED:
        raise Refused(f"{_NOT_YET} Ask for that with --moderator.")
    source = _Source.of_archive(archive)
    try:
        if typed_faction is not None:
            names = {key: faction.name for key, faction in source.present().factions.items() if faction.seat}
            edition = Edition(faction=pick(typed_faction, names, "faction"))
        return source.write(edition)
    except ValidationError as error:
        raise Refused(f"The installed rules cannot read that game. {explain(error, most=2)}") from None


async def send_atlas(games: Games, caller: Caller, name: EditionName) -> Done[Message]:
    """Make an edition of the atlas for the caller.

    The audit's entry is made apart, so that the long read keeps no writer waiting.
    """
    if name == "moderator":
        noted = await games.run(caller, _note())
        caller = replace(caller, game_id=noted.game_id)
    return await games.run(caller, _atlas(name))


@action(Moderator)
def _note(moderator: Moderator) -> None:
    audit.record(moderator.campaign, moderator.caller, "Took the atlas, with every faction's secrets.")


@query(Visitor)
def _atlas(visitor: Visitor, name: EditionName) -> Message:
    campaign = visitor.campaign
    workers = campaign.workers
    edition, holds = _edition(visitor, name)
    page = workers.run_within(workers.allowance.for_a_whole_game, _Source.of_campaign(campaign).write, edition)
    if len(page) > limits.UPLOAD_BYTES:
        raise Refused(
            f"This atlas is {len(page) / 2**20:.1f} MB, which is too large to send through Discord. "
            "A moderator can make it from `/game export` with `turnkeeper atlas`."
        )
    label = campaign.state.name_of(edition.faction) if edition.faction else name
    file = File(f"{slug(f'{campaign.game.name} atlas {label}')}.html", page)
    notes = [Line(note=_OPENING_IT), *(Line(note=offer) for offer in _other_editions(visitor, name))]
    return Message(Page(f"The atlas of {campaign.game.name}", holds, [Section("", notes)]), files=[file])


def _edition(visitor: Visitor, name: EditionName) -> tuple[Edition, str]:
    """The edition of that name and what to say of it. It refuses a caller who may not have it."""
    campaign = visitor.campaign
    caller = visitor.caller
    member = visitor.member
    match name:
        case "public":
            return PUBLIC, "It holds only what is public, so you can share it."
        case "faction":
            player = Player.admit(campaign, caller, member)
            return Edition(player.faction), f"It holds all that {player.view.name} knows, so keep it from your rivals."
        case "everything":
            if campaign.game.phase is not Phase.ENDED:
                raise Refused(_NOT_YET)
            return EVERYTHING, "It holds the whole game, with what was hidden at the time."
        case "moderator":
            Moderator.admit(campaign, caller, member)
            return MODERATORS_COPY, "It holds every faction's secrets, so keep it from the players."


def _other_editions(visitor: Visitor, name: EditionName) -> Iterator[str]:
    if name != "public":
        return
    if visitor.member and visitor.member.faction:
        yield "`/game atlas edition: faction` adds what your faction knows."
    if visitor.campaign.game.phase is Phase.ENDED:
        yield "`/game atlas edition: everything` adds every secret."
    if visitor.is_moderator:
        yield "`/game atlas edition: moderator` is your own copy."
