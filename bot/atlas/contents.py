"""All that an edition holds. Unless it is whole, it reads a state only through a view or as the public does."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from bot.atlas.maps import MapWriter
from bot.atlas.model import AtlasSource, Edition, Json, Moment
from bot.atlas.nations import NationIndex
from bot.atlas.news import NewsWriter
from bot.atlas.pictures import Album
from bot.atlas.shelf import AtlasShelf
from bot.render.nations import table_figures
from rules.core.contract.map_rules import PlaceFacts
from rules.core.contract.ruleset import AnyState
from rules.core.maps.atlas import PlaceId
from rules.core.maps.paintings import Painting
from rules.core.maps.pictures import Map
from rules.core.model import FactionId
from rules.core.state import View
from rules.core.turns.events import Audience

Views = Mapping[FactionId, View[Any]]

_WORLD = "World"
_MOST_OWN_MAPS = 16


def contents_of(source: AtlasSource, edition: Edition) -> Json:
    return _ContentsWriter(source, edition).contents()


class _ContentsWriter:
    """Gathers one edition's JSON, with a frame for each stop of the slider."""

    def __init__(self, source: AtlasSource, edition: Edition) -> None:
        self._source = source
        self._rules = source.rules
        self._edition = edition
        self._shelf = AtlasShelf()
        self._nations = NationIndex()
        self._map_writer = MapWriter(self._shelf, self._nations, source.map_files)
        self._news_writer = NewsWriter(edition, self._shelf, self._nations, Album(source.pictures))

    def contents(self) -> Json:
        frames = []
        for moment in self._source.moments:
            frames.append(self._frame(moment))
        present = moment.state
        faction = self._edition.faction
        return {
            "name": self._source.name,
            "game": self._rules.title,
            "credit": self._rules.credit,
            "story": self._source.story,
            "ending": present.ending,
            "edition": self._edition_name(present),
            "reader": self._nations.number(faction) if faction else None,
            "frames": frames,
            "papers": self._papers(present),
            "editor": self._editor(present) if self._edition.editable else None,
            "pictures": self._news_writer.album.addresses(),
            "shelf": self._shelf.values,
        }

    def _edition_name(self, present: AnyState) -> str:
        if self._edition.faction:
            return f"What {present.name_of(self._edition.faction)} knows"
        if self._edition.editable:
            return "Moderator's copy, with every secret"
        return "With every secret" if self._edition.whole else "Public edition"

    def _frame(self, moment: Moment) -> Json:
        state = moment.state
        results = moment.results
        rules = self._rules
        audience = self._edition.audience_in(state)
        views = {one: rules.view(state, one) for one in (state.seats if self._edition.whole else audience.factions)}
        maps = dict(self._maps(state, views))
        facts = rules.map_rules.facts(state, audience) if rules.map_rules and maps else {}
        names = self._names(state, audience, views, facts)
        legend = next((one.legend for one in maps.values()), ())
        figures = [(None, table_figures(rules, state)), (None, rules.public_figures(state))]
        own_figures = [(faction, rules.figures(view)) for faction, view in views.items()]
        return {
            "turn": results.number if results else None,
            "name": results.name if results else "Now",
            "nations": self._shelf.put(self._nations.roster(names, legend, rules.colours(state))),
            "maps": [self._map(name, one, facts) for name, one in maps.items()],
            "charts": [self._shelf.put(one) for one in self._nations.charts([*figures, *own_figures], names)],
            "pages": dict(self._pages(views)),
            "news": self._news_writer.news_of(results) if results else None,
        }

    def _names(
        self, state: AnyState, audience: Audience, views: Views, facts: Mapping[PlaceId, PlaceFacts]
    ) -> dict[FactionId, str]:
        if self._edition.whole:
            return {key: faction.name for key, faction in state.factions.items() if faction.active}
        if not audience.public:
            return views[audience.factions[0]].names
        seats = [] if self._rules.hides_factions else state.seats
        return {key: state.name_of(key) for key in (*seats, *(one.owner for one in facts.values() if one.owner))}

    def _maps(self, state: AnyState, views: Views) -> Iterator[tuple[str, Map | Painting]]:
        rules = self._rules
        whole = self._edition.whole
        world = rules.whole_map(state, with_secrets=whole)
        if whole or not views:
            if world:
                yield _WORLD, world
            for view in views.values():
                if draw := next(iter(rules.maps(view).values()), None):
                    yield f"As {view.name} knew it", draw(view)
            return
        [view] = views.values()
        # The other paintings are parts of the first.
        for name, paint in islice(rules.paintings(view).items(), 1):
            yield name, paint(view)
        for name, draw in islice(rules.maps(view).items(), _MOST_OWN_MAPS):
            yield name, draw(view)
        if world and not rules.map_rules:
            yield "As the public knew it", world

    def _map(self, name: str, map: Map | Painting, facts: Mapping[PlaceId, PlaceFacts]) -> Json:
        if isinstance(map, Painting):
            return self._map_writer.painting(name, map, facts)
        return self._map_writer.diagram(name, map)

    def _pages(self, views: Views) -> Iterator[tuple[int, int]]:
        """A page for each nation: its own first page of `/status`, or else the reader's page about it."""
        for faction, view in views.items():
            pages = self._rules.pages(view)
            draft = self._rules.draft(view)
            yield self._nations.number(faction), self._shelf.put_page(next(iter(pages.values()))(draft))
            for other, name in view.others.items():
                if name in pages and not self._edition.whole:
                    yield self._nations.number(other), self._shelf.put_page(pages[name](draft))

    def _papers(self, present: AnyState) -> list[Json]:
        """The rest of the reader's `/status`, as it is today."""
        papers = []
        for faction in self._edition.audience_in(present).factions:
            view = self._rules.view(present, faction)
            for name, page in islice(self._rules.pages(view).items(), 1, None):
                if name not in view.others.values():
                    papers.append({"name": name, "page": self._shelf.put_page(page(self._rules.draft(view)))})
        return papers

    def _editor(self, present: AnyState) -> Json | None:
        """What the places editor needs to know.

        A row restates its place's added and removed borders, so that is today's.
        """
        atlas = self._rules.map_rules.atlas_of(present) if self._rules.map_rules else None
        if atlas is None:
            return None
        picture = self._map_writer.picture_of(atlas)
        return {
            "canJoin": picture is not None,
            "straits": picture.corrections.straits if picture else (),
            "barriers": picture.corrections.barriers if picture else (),
        }
