"""What a reader was told of a turn."""

from dataclasses import dataclass, replace

from bot.atlas.model import Edition, Json
from bot.atlas.nations import NationIndex
from bot.atlas.pictures import Album
from bot.atlas.shelf import AtlasShelf, without_blanks
from bot.atlas.stories import as_html
from bot.render.reports import Results
from bot.render.updates import Passage, PassageKind
from rules.core.model import FactionId
from rules.core.turns.events import MODERATORS
from rules.core.wording.prose import listed


@dataclass(frozen=True, slots=True)
class NewsWriter:
    """Writes each turn's update, gazette and reports as the page's JSON."""

    edition: Edition
    shelf: AtlasShelf
    nations: NationIndex
    album: Album

    def news_of(self, results: Results) -> Json:
        passages = results.update(self.edition.faction, whole=self.edition.whole)
        return {
            "update": [self._passage(passage, results) for passage in passages],
            "gazette": self._gazette(results),
            "reports": [self._report(faction, results) for faction in self._report_readers(results)],
            "hidden": self._told_to_no_player(results) if self.edition.whole else None,
        }

    def _passage(self, passage: Passage, results: Results) -> Json:
        return without_blanks(
            {
                "kind": passage.kind.name.lower(),
                "html": as_html(passage.body) if passage.kind is PassageKind.TEXT else "",
                "picture": self.album.number(passage.body) if passage.kind is PassageKind.PICTURE else None,
                "caption": passage.caption,
                "readers": self._readers(passage, results),
            }
        )

    def _readers(self, passage: Passage, results: Results) -> str:
        """The label of a private passage. A faction is not told who else read its part."""
        if passage.audience.public:
            return ""
        if self.edition.faction:
            return f"For {results.state.name_of(self.edition.faction)}"
        readers = (faction for faction in passage.audience.factions if faction in results.state.factions)
        return f"Only for {listed(map(results.state.name_of, readers)) or 'the moderators'}"

    def _gazette(self, results: Results) -> int:
        """Store the gazette without its table of nations, since the page makes its own."""
        gazette = results.gazette()
        table = results.table()
        return self.shelf.put_page(replace(gazette, sections=[one for one in gazette.sections if one != table]))

    def _report_readers(self, results: Results) -> list[FactionId]:
        state = results.state
        if not self.edition.whole:
            return [faction for faction in state.factions if faction == self.edition.faction]
        private = (event.audience for event in results.record.events if not event.audience.public)
        told = {faction for audience in private for faction in audience.factions}
        return sorted({*state.seats, *told} & state.factions.keys())

    def _report(self, faction: FactionId, results: Results) -> Json:
        return {
            "nation": self.nations.number(faction),
            "report": self.shelf.put_page(results.report(faction)),
            "ledger": self.shelf.put_page(results.ledger(faction)),
        }

    def _told_to_no_player(self, results: Results) -> int | None:
        account = results.only(lambda event: event.audience == MODERATORS).account()
        untitled = [replace(section, title="") for section in account.sections]
        return self.shelf.put_page(replace(account, sections=untitled)) if untitled else None
