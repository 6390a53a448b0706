"""What a navy is made of: ships, marines, harbours, and the work being done on them."""

from decimal import ROUND_UP, Decimal

from pydantic import Field

from rules.core.model import Count, Model
from rules.core.wording.prose import count
from rules.nova_terra.design.figures import DesignId
from rules.nova_terra.terms import Company, Readiness, Task

PlaceId = str
"""A city or a site."""
UnitId = str
"""A ship or a marine force. No two in a nation share one."""

FINEST_PAYMENT = Decimal("0.0001")


class PaidWork(Model):
    """Work that is done once its least time has passed and its price is paid."""

    price: Decimal = Field(ge=0)
    paid: Decimal = Field(default=Decimal(0), ge=0)
    turns: int = Field(ge=1)
    turns_done: int = Field(default=0, ge=0)
    pace: Decimal | None = Field(default=None, ge=0)
    """Dollars a turn. None spreads what is owed evenly over the turns that are left."""

    @property
    def owed(self) -> Decimal:
        return max(self.price - self.paid, Decimal(0))

    @property
    def instalment(self) -> Decimal:
        """What is due this turn."""
        even = (self.owed / max(self.turns - self.turns_done, 1)).quantize(FINEST_PAYMENT, ROUND_UP)
        return min(self.owed, even if self.pace is None else self.pace)

    @property
    def progress(self) -> Decimal:
        """How far the work has come, in percent: the lesser of the time and the money."""
        by_money = self.paid / self.price if self.price else Decimal(1)
        return 100 * min(by_money, Decimal(self.turns_done) / self.turns, Decimal(1))

    @property
    def done(self) -> bool:
        return not self.owed and self.turns_done >= self.turns


class Job(PaidWork):
    """Work on a ship, at the yard where she lies."""

    task: Task
    tons: Decimal = Field(ge=0)
    """The yard capacity that the whole job takes, used up as it is paid for."""
    queued: int = 0
    """A yard serves the lowest number first."""
    design: DesignId | None = None
    """What a refit turns her into."""
    mends: int = Field(default=0, ge=0)
    parts_kept: Decimal = Field(default=Decimal(0), ge=0)
    scrap_value: Decimal = Field(default=Decimal(0), ge=0)


class Unit(Model):
    """A ship or a marine force."""

    name: str = Field(min_length=1, max_length=60)
    place: PlaceId
    readiness: Readiness = Readiness.ACTIVE
    green_in_turn: int | None = None
    """The turn in which it was raised or left reserve, when it is not yet at its best."""


class Ship(Unit):
    design: DesignId
    cost: Decimal = Field(ge=0)
    build_months: int = Field(ge=1)
    """With `cost`, as first built: no refit changes either."""
    condition: int = Field(default=100, ge=1, le=100)
    overhauled: int = 0
    """The turn of her completion or last overhaul."""
    launched: bool = True
    job: Job | None = None

    @property
    def unfinished(self) -> bool:
        return not self.launched or (self.job is not None and self.job.task is Task.CONSTRUCTION)

    @property
    def can_sail(self) -> bool:
        return self.job is None and self.readiness is not Readiness.RESERVE


Companies = dict[Company, Count]


class Force(Unit):
    """Marines under one name: loose companies, a battalion, or several."""

    companies: Companies

    @property
    def size(self) -> int:
        return sum(self.companies.values())

    @property
    def infantry(self) -> int:
        return self.companies.get(Company.LI, 0) + self.companies.get(Company.HI, 0)

    @property
    def mechanised(self) -> bool:
        return 0 < self.infantry <= self.companies.get(Company.APC, 0)


def roster(companies: Companies) -> str:
    """The companies in words, such as `1 HQ, 3 LI, 2 Engineers`."""
    named = ((companies.get(kind, 0), kind) for kind in Company)
    return ", ".join(
        count(size, kind) if kind is Company.ENGINEER else f"{size} {kind}" for size, kind in named if size
    )


class Expansion(PaidWork):
    """Work that builds a port or a yard up to a size."""

    size: int = Field(ge=0)


class Facility(Model):
    """A port or a shipyard."""

    size: int | None = Field(default=None, ge=0)
    """None until the first one has been built."""
    expansion: Expansion | None = None

    @property
    def planned_size(self) -> int | None:
        return self.expansion.size if self.expansion else self.size


class Harbour(Model):
    """A nation's port and yard at one place."""

    port: Facility = Field(default_factory=Facility)
    yard: Facility = Field(default_factory=Facility)

    @property
    def size(self) -> int:
        return max(self.port.size or 0, self.yard.size or 0)

    @property
    def planned_size(self) -> int:
        return max(self.port.planned_size or 0, self.yard.planned_size or 0)

    @property
    def open(self) -> bool:
        return self.port.size is not None or self.yard.size is not None

    @property
    def expansions(self) -> list[Expansion]:
        return [facility.expansion for facility in (self.port, self.yard) if facility.expansion]

    def __str__(self) -> str:
        built = (("P", self.port.size, "port"), ("S", self.yard.size, "yard"))
        return ", ".join(f"{letter}{size} {noun}" for letter, size, noun in built if size is not None)
