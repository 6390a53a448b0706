"""All of a game's rows, wherever they came from, and finding them by name."""

from collections.abc import Iterator, Mapping

from rules.core.model import FactionId
from rules.core.wording.words import slug, stems
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.sections.catalogue import NOBODY, Catalogue, CatalogueRow, spelling
from rules.homebrew.state.things import Design


class CatalogueRows(Mapping[str, CatalogueRow]):
    """All of a game's rows, by key. The designs come first, since a player has the most use for its own."""

    def __init__(self, catalogue: Catalogue | None, designs: Mapping[str, Design]) -> None:
        self._catalogue = catalogue
        self.designs = designs
        self.listed: Mapping[str, CatalogueRow] = catalogue.rows if catalogue else {}

    def __getitem__(self, key: str) -> CatalogueRow:
        return self.designs[key].row if key in self.designs else self.listed[key]

    def __iter__(self) -> Iterator[str]:
        yield from self.designs
        yield from (key for key in self.listed if key not in self.designs)

    def __len__(self) -> int:
        return len(self.listed.keys() | self.designs.keys())

    def named(self, name: str) -> CatalogueRow:
        """The row of a thing that a faction owns. One that a moderator made up has a row with no figures."""
        return self.get(key_of(name)) or CatalogueRow.model_construct(name=name, who=(NOBODY,))

    def called(self, words: str) -> CatalogueRow | None:
        """The row with that whole name, in any letter case, singular or plural."""
        if row := self.get(key_of(words)):
            return row
        wanted = spelling(words)
        if self._catalogue and wanted in self._catalogue.keys_by_spelling:
            return self[self._catalogue.keys_by_spelling[wanted]]
        return next((one.row for one in self.designs.values() if spelling(one.row.name) == wanted), None)

    def spellings(self) -> Mapping[str, str]:
        """Each row's name as `spelling` gives it, by key."""
        listed = self._catalogue.spellings if self._catalogue else {}
        return {**{key: spelling(one.row.name) for key, one in self.designs.items()}, **listed}

    def matching(self, words: str) -> list[str]:
        """The keys of the rows whose names have a word that starts with each of those. The closest come first."""
        starts = [f" {word}" for word in stems(words)]
        opening = spelling(words).rstrip()
        found = {key: name for key, name in self.spellings().items() if all(start in name for start in starts)}
        return sorted(found, key=lambda key: not found[key].startswith(opening))

    def is_open_to(self, key: str, faction: FactionId, name: str) -> bool:
        """Whether the faction is among those who may buy a row."""
        if key in self.designs and not self.designs[key].allows(faction):
            return False
        who = self[key].who
        return not who or any(one == faction or slug(one) in (faction, slug(name)) for one in who)
