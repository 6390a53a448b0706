"""Who is sent what when a turn is published."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.games import places
from bot.games.playing.briefing import first_orders
from bot.games.playing.controls import panel_buttons
from bot.games.playing.maps import first_map
from bot.games.playing.updates import Update
from bot.games.shared.deadline_text import due_line
from bot.games.storage.positions import Position
from bot.maps.model import MapPicture, MapToPaint
from bot.messages import Action, Button, File, Message, Press
from bot.render.parts import MessagePart, plain_text, to_parts
from bot.render.pictures import Chart
from bot.render.reports import Results, turn_name
from bot.render.updates import PassageKind
from bot.text import Emphasis, RichText, code
from rules.core.dice import Secrets, commitment
from rules.core.model import FactionId
from rules.core.state import SETUP_TURN
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import listed

_ROOM_FOR_HIGHLIGHTS = 2000


@dataclass(frozen=True, slots=True)
class Publication:
    """A resolved turn, with all that is needed to write its messages."""

    results: Results
    after: Position
    players: Mapping[FactionId, Sequence[int]]
    silent: Sequence[FactionId]
    game_id: int
    turn_id: int
    revealed: str
    """The resolved turn's open secret."""
    deadline: datetime | None
    map_picture: MapPicture | None
    update_pictures: Mapping[str, bytes]

    @property
    def update(self) -> Update:
        return Update(self.results, self.update_pictures, self.map_picture)

    def posts(self, next_secrets: Secrets, chart: Chart | None) -> list[tuple[str, list[MessagePart]]]:
        """Every message of the turn, each with its channel's key.

        Pictures are drawn here, so it is for a worker process.
        """
        return [(place, to_parts(message)) for place, message in self._messages(next_secrets, chart)]

    def _messages(self, next_secrets: Secrets, chart: Chart | None) -> Iterator[tuple[str, Message]]:
        results = self.results
        for message in self.update.for_everyone():
            yield places.ANNOUNCEMENTS, message
        if self._is_a_played_turn or results.gazette().sections:
            yield places.ANNOUNCEMENTS, self._gazette()
        public_map = self.overview(for_moderators=False)
        if public_map and all(passage.kind is not PassageKind.MAP for passage in results.update(None)):
            yield places.ANNOUNCEMENTS, Message(Page(public_map.title), picture=public_map)
        if not results.state.ending:
            yield places.ANNOUNCEMENTS, Message(opening(self.after, next_secrets, self.deadline), picture=chart)
        for faction in self.players:
            yield places.channel_of(faction), self.report(faction, brief=self._is_a_played_turn)
        if self._is_a_played_turn:
            yield places.DESK, self._account()
        if public_map is None and (whole_map := self.overview(for_moderators=True)):
            yield places.DESK, Message(Page(whole_map.title), picture=whole_map)

    def _gazette(self) -> Message:
        page = self.results.gazette(brief=True)
        buttons = [Button("Check the dice", Press(Action.CHECK_DICE, self.game_id, str(self.turn_id)))]
        if page != self.results.gazette(under_update=True):
            buttons.insert(0, self._read_it_all(Action.READ_GAZETTE))
        proof = Line(note=f"This turn's open dice came from the secret {code(self.revealed)}")
        return Message(_with_section(page, Section("", [proof])), buttons)

    def _read_it_all(self, action: Action) -> Button:
        return Button("Read it all", Press(action, self.game_id, str(self.results.number)))

    def overview(self, *, for_moderators: bool) -> MapToPaint | None:
        """The whole map, if the game is played on one. Under fog the public gets none."""
        map_rules = self.after.rules.map_rules
        painting = map_rules.overview(self.after.state, for_moderators) if map_rules else None
        return MapToPaint(painting, self.map_picture) if painting else None

    @property
    def _is_a_played_turn(self) -> bool:
        return self.results.number != SETUP_TURN

    @property
    def _next_turn(self) -> str:
        return turn_name(self.after.rules, self.after.state, self.after.state.turn)

    def report(self, faction: FactionId, *, brief: bool) -> Message:
        """A faction's report, with its map, its part of the update and the buttons for the next turn."""
        state = self.after.state
        user_ids = self.players.get(faction, ())
        page = self.results.report(faction, brief=brief)
        the_rest = [self._read_it_all(Action.READ_REPORT)] if brief and self.results.is_folded(faction) else []
        own_update = self.update.for_faction(faction)
        if not state.factions[faction].active:
            return Message(page, the_rest, ping=user_ids, preceded_by=own_update)
        buttons = [] if state.ending else panel_buttons(self.game_id)
        if not self._is_a_played_turn:
            advice, buttons = first_orders(self.after, faction, self.game_id)
            title = f"{self.after.view(faction).name}: the game begins"
            page = Page(title, self._status(faction).lead, [*page.sections, advice])
        if not state.ending:
            page = _with_section(
                page, Section("", [RichText("{} is open. {}", Emphasis(self._next_turn), due_line(self.deadline))])
            )
        picture = first_map(self.after, faction, self.map_picture)
        return Message(
            replace(page, colour=self._colour(faction)),
            [*buttons, *the_rest],
            picture=picture,
            ping=user_ids,
            preceded_by=own_update,
        )

    def _colour(self, faction: FactionId) -> int | None:
        """The faction's colour on the maps, or else that of its status page, which is slow to write."""
        on_the_maps = self.after.rules.colours(self.after.state).get(faction)
        return int(on_the_maps.removeprefix("#"), 16) if on_the_maps else self._status(faction).colour

    def _status(self, faction: FactionId) -> Page:
        rules = self.after.rules
        view = self.after.view(faction)
        return next(iter(rules.pages(view).values()))(rules.draft(view))

    def _account(self) -> Message:
        """The moderators' account of the turn: whole if it fits a message, else its highlights and a file."""
        results = self.results
        absent = Section("", [Line(listed(map(results.state.name_of, self.silent)), "Silent")] if self.silent else [])
        whole = _with_section(results.account(), absent)
        if len(to_parts(Message(whole))) == 1:
            return Message(whole)
        file = File(f"turn-{results.number}.txt", plain_text(whole).encode())
        highlights = replace(results.highlights(_ROOM_FOR_HIGHLIGHTS), lead="The highlights; the file has everything.")
        return Message(_with_section(highlights, absent), files=[file])


def opening(position: Position, secrets: Secrets, deadline: datetime | None) -> Page:
    """Announce that a turn is open, with its deadline and the hashes of its dice."""
    hashes = f"the open secret {code(commitment(secrets.open))}, of the sealed {code(commitment(secrets.sealed))}"
    proof = Line(note=f"This turn's dice are already fixed. SHA-256 of {hashes}")
    name = turn_name(position.rules, position.state, position.state.turn)
    return Page(f"{name} is open", due_line(deadline), [Section("", [proof])])


def _with_section(page: Page, section: Section) -> Page:
    return replace(page, sections=[*page.sections, section])
