"""The rows of the tables in `tables.toml`, and how each reads in `/rules`."""

import tomllib
from importlib.resources import files

from pydantic import Field

from rules.core.model import Count, Frozen, Percent, Positive
from rules.core.wording.prose import count, listed
from rules.new_edo.goods import Price, goods_in, show_goods
from rules.new_edo.terms import Agility, Building


def _stated(*figures: tuple[object, str]) -> str:
    """The phrases whose figure is not zero."""
    return ", ".join(phrase for figure, phrase in figures if figure)


class TerrainRow(Frozen):
    weight: Positive
    biomass: Count
    harvest: Count
    minerals: Percent
    mercury: Percent
    difficulty: int = Field(ge=1, le=3)

    def __str__(self) -> str:
        return (
            f"{self.biomass}B at {self.harvest} a turn, Minerals {self.minerals}%, Red Mercury {self.mercury}%, "
            f"work x{self.difficulty}, weight {self.weight}"
        )


class Arms(Frozen):
    ground: Count = 0
    air: Count = 0
    defence: Count = 0
    hits: Count = 0
    """Structures that it can damage in a turn."""

    @property
    def armed(self) -> bool:
        return bool(self.ground or self.air)

    def __str__(self) -> str:
        return f"{self.ground}/{self.air}/{self.defence}/{self.hits}"


UNARMED = Arms(defence=1)


class Recipe(Frozen):
    cost: Price = ""
    turns: Positive = 1
    factory: Building | None = None
    plan: Count = 0
    """The price of its plan in tech credits. A basic item needs none."""
    needs: tuple[Building, ...] = ()

    def __str__(self) -> str:
        return _stated(
            (self.cost, show_goods(goods_in(self.cost))),
            (self.turns > 1, count(self.turns, "turn")),
            (self.factory not in (None, Building.SMC), f"made at the {self.factory}"),
            (self.plan, f"plan {self.plan} TC"),
            (self.needs, f"needs {listed(self.needs)}"),
        )


class StructureRow(Recipe):
    factory: Building | None = Building.SMC
    power: Count = 0
    staff: Count = 0
    output: Count = 0
    beds: Count = 0
    food: Count = 0
    mines: Count = 0
    trickle: Count = 0
    morale: Count = 0
    policing: Count = 0
    export_bonus: Count = 0
    arms: Arms = Arms()
    near_housing: bool = False
    certificate: bool = False
    on_site: bool = False
    """A Construction Vehicle builds it without a kit."""
    orbital: bool = False
    immovable: bool = False

    def __str__(self) -> str:
        return _stated(
            (True, super().__str__()),
            (self.certificate, "needs the certificate"),
            (self.power, f"uses {self.power} power"),
            (self.staff, f"{self.staff} staff"),
            (self.output, f"gives {self.output} power"),
            (self.beds, f"{self.beds} beds"),
            (self.food, f"eats {self.food}B"),
            (self.mines, f"mines {self.mines} a turn"),
            (self.morale, f"morale +{self.morale}"),
            (self.policing, f"policing {self.policing}"),
            (self.export_bonus, f"exports +{self.export_bonus}%"),
            (self.arms.armed, f"fights {self.arms}"),
        )


class UnitRow(Recipe):
    agility: Agility
    crew: Count = 0
    enlists: bool = False
    """Its people are its own: making it uses up a colonist, and then it needs no bed, food or crew."""
    needs_team: bool = False
    foot: bool = False
    military: bool = False
    arms: Arms = UNARMED
    policing: Count = 0
    teams: Count = 0
    vehicles: Count = 0
    goods: Count = 0
    repairs: Count = 0
    surveys: tuple[Count, Count, Count] = (0, 0, 0)
    """Attempts a turn in easy, moderate and hard terrain."""
    import_price: Count = 0

    @property
    def flies(self) -> bool:
        return self.agility is Agility.FLYER

    def __str__(self) -> str:
        return _stated(
            (self.cost, super().__str__()),
            (self.import_price, f"imported for {self.import_price} TC"),
            (self.arms.defence, self.agility),
            (self.crew, f"{self.crew} crew"),
            (self.needs_team, "needs a Security Team aboard"),
            (self.teams and not self.needs_team, f"carries {count(self.teams, 'team')}"),
            (self.vehicles, f"or {count(self.vehicles, 'vehicle')}"),
            (self.goods, f"hauls {self.goods} goods"),
            (any(self.surveys), f"surveys {'/'.join(map(str, self.surveys))}"),
            (self.policing, f"policing {self.policing}"),
            (self.arms.armed, f"fights {self.arms}"),
            (not self.cost and not self.import_price, "free"),
        )


TABLES = tomllib.loads((files("rules.new_edo") / "tables.toml").read_text(encoding="utf-8"))
