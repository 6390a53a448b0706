"""The nations that a reader has heard of, and their figures."""

from collections.abc import Iterable, Mapping

from bot.atlas.model import Json
from bot.render.pictures.colours import rgb
from rules.core.contract.ruleset import Figures
from rules.core.maps.pictures import Colour, Key
from rules.core.model import FactionId


def css(colour: Colour) -> str:
    return "#" + bytes(rgb(colour)).hex()


class NationIndex:
    """Numbers the nations as the reader meets them: an id could give away a name, and a seat's number a rival."""

    def __init__(self) -> None:
        self._numbers: dict[FactionId, int] = {}
        self._colours: dict[FactionId, str] = {}

    def number(self, faction: FactionId) -> int:
        return self._numbers.setdefault(faction, len(self._numbers))

    def roster(self, names: Mapping[FactionId, str], legend: Iterable[Key], own: Mapping[FactionId, str]) -> list[Json]:
        """List the nations, each in its `own` colour if it has one, else that which a map's legend last gave it."""
        colours = {key.label: css(key.colour) for key in legend if key.symbol == "area"}
        self._colours |= {faction: colours[name] for faction, name in names.items() if name in colours}
        self._colours |= own
        return [
            {"id": self.number(faction), "name": name, "colour": self._colours.get(faction)}
            for faction, name in sorted(names.items())
        ]

    def charts(self, sources: Iterable[tuple[FactionId | None, Figures]], names: Mapping[FactionId, str]) -> list[Json]:
        """Merge figures into charts.

        Each source is someone's figures, or the public's. A nation's line goes by number, to outlast its name.
        """
        factions = {name: faction for faction, name in names.items()}
        charts: dict[tuple[str, int | None], dict[int | str, float]] = {}
        for source, figures in sources:
            for title, lines in figures.items():
                # A chart of goods or of stats is about its source alone.
                subject = None if source is None or lines.keys() & factions.keys() else self.number(source)
                chart = charts.setdefault((title, subject), {})
                for name, value in lines.items():
                    line = self.number(factions[name]) if name in factions else name
                    if line not in chart or factions.get(name) == source:
                        chart[line] = round(float(value), 2)
        return [
            {"title": title, "nation": subject, "lines": list(lines.items())}
            for (title, subject), lines in charts.items()
            if lines
        ]
