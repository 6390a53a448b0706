"""The rule book that a moderator writes. It is the game's house rules, so every snapshot carries its own."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, model_validator

from rules.core.caching import cached_property
from rules.core.money import Currency
from rules.core.orders.slots import LONGEST_NAME
from rules.core.state import House
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.parts import (
    FEW,
    NAMED,
    Formulas,
    Label,
    Prose,
    RuleFilePart,
    Sentence,
)
from rules.homebrew.house.sections.actions import Action
from rules.homebrew.house.sections.battles import Battles
from rules.homebrew.house.sections.blocs import MOST_BLOCS, Charter
from rules.homebrew.house.sections.catalogue import Catalogue
from rules.homebrew.house.sections.claims import Claim
from rules.homebrew.house.sections.deals import Deals
from rules.homebrew.house.sections.ending import Ending
from rules.homebrew.house.sections.nations import Nations
from rules.homebrew.house.sections.projects import Projects
from rules.homebrew.house.sections.purchases import Purchase
from rules.homebrew.house.sections.shared import MONEY, Orderable
from rules.homebrew.house.sections.territory import CAPITAL, OWNER, Territory
from rules.homebrew.house.sections.treaties import Treaty
from rules.homebrew.house.sections.units import Unit
from rules.homebrew.house.sections.upkeep import RandomEvent, Step
from rules.homebrew.house.stats import Stat, StatType, Visible
from rules.homebrew.house.vocabulary import Definitions, Vocabulary


class Note(RuleFilePart):
    """A topic of `/rules` in the moderator's own words."""

    name: Label
    text: Prose = ""
    secret: Prose = ""


class RuleBook(House, RuleFilePart):
    """All the rules of a rule file, with a field for each section."""

    title: str = Field(max_length=100)
    credit: Prose = ""
    calendar: Annotated[Sentence, Field(max_length=200)] = ""
    stats: Annotated[dict[str, Stat], FEW, NAMED] = Field(default_factory=dict)
    groups: Formulas = Field(default_factory=dict)
    purchases: Annotated[dict[str, Purchase], FEW, NAMED] = Field(default_factory=dict)
    catalogue: Catalogue | None = None
    projects: Projects | None = None
    claims: Annotated[dict[str, Claim], FEW, NAMED] = Field(default_factory=dict)
    actions: Annotated[dict[str, Action], FEW, NAMED] = Field(default_factory=dict)
    treaties: Annotated[dict[str, Treaty], FEW, NAMED] = Field(default_factory=dict)
    deals: Deals = Deals()
    blocs: Annotated[dict[str, Charter], Field(max_length=MOST_BLOCS), NAMED] = Field(default_factory=dict)
    map: Territory | None = None
    units: Annotated[dict[str, Unit], FEW, NAMED] = Field(default_factory=dict)
    battles: Battles = Battles()
    nations: Nations = Nations()
    events: Annotated[tuple[RandomEvent, ...], FEW] = ()
    steps: Annotated[tuple[Step, ...], FEW] = ()
    ending: Ending = Ending()
    notes: Annotated[dict[str, Note], FEW, NAMED] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _a_list_for_the_catalogue(cls, data: Any) -> Any:
        """Add the stat in which the catalogue's things are counted, if the file does not declare it."""
        if not isinstance(data, Mapping) or not isinstance(data.get("catalogue"), Mapping):
            return data
        stats = data.get("stats", {})
        key = data["catalogue"].get("stat", Catalogue.model_fields["stat"].default)
        if not isinstance(stats, Mapping) or not isinstance(key, str) or key_of(key) in map(key_of, stats):
            return data
        return {**data, "stats": {**stats, key: {"type": StatType.LIST, "transferable": True}}}

    @cached_property
    def as_json(self) -> str:
        return self.model_dump_json()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        definitions = Definitions(
            stats=self.stats,
            place_stats=self.place_stats,
            purchases=self.purchases,
            treaties=self.treaties,
            blocs=self.blocs,
            units=self.units,
            catalogue=self.catalogue,
            map=self.map,
        )
        return Vocabulary(definitions)

    @cached_property
    def currencies(self) -> dict[str, Currency]:
        """A currency for each money stat. The first is the game's money."""
        return {key: Currency(key, stat.pattern, stat.decimals) for key, stat in self.stats_of(StatType.MONEY).items()}

    @cached_property
    def place_stats(self) -> dict[str, Stat]:
        """All that can be set in a place: its stats, its owner, a capital, and a faction's units."""
        if self.map is None:
            return {}
        public: dict[str, Any] = {"visible": Visible.PUBLIC, "decimals": 0}
        built_in: dict[str, dict[str, Any]] = {
            OWNER: {"name": "Owner", "type": StatType.TEXT},
            CAPITAL: {"name": "Capital", "min": 0, "max": 1},
            **{key: {"name": unit.plural_name[:LONGEST_NAME], "min": 0} for key, unit in self.units.items()},
        }
        return {**self.map.stats, **{key: Stat.model_validate(one | public) for key, one in built_in.items()}}

    @property
    def orderables(self) -> dict[str, Orderable]:
        """Whatever a player can order, by its place in the file."""
        sections = ((name, section) for name, section in self if isinstance(section, dict))
        return {
            f"{name}.{key}": rule
            for name, section in sections
            for key, rule in section.items()
            if isinstance(rule, Orderable)
        }

    def currency(self, key: str = MONEY) -> Currency:
        return self.currencies.get(key) or next(iter(self.currencies.values()))

    def can_count_in(self, name: str) -> bool:
        """Whether a row of the catalogue can cost or yield it: a number that players see, or an item of such a list."""
        key, _, item = name.partition(".")
        if (stat := self.stats.get(key)) is None:
            return name == MONEY and bool(self.currencies)
        if stat.visible is Visible.MODERATOR:
            return False
        if item:
            return stat.type is StatType.LIST and (not stat.items or stat.member(item) is not None)
        return stat.type in (StatType.MONEY, StatType.NUMBER)

    def stats_of(self, *kinds: StatType) -> dict[str, Stat]:
        return {key: stat for key, stat in self.stats.items() if stat.type in kinds}

    def paid_toward(self, ladder: str) -> str | None:
        """The purchase whose instalments a stat sheet shows beside a ladder's rung."""
        return next((key for key, one in self.purchases.items() if one.instalments and ladder in one.add), None)
