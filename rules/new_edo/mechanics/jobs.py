"""A colony's list of jobs. Each is paid for when it is ordered, and waits its turn at a factory or for a vehicle."""

from collections import Counter
from typing import Annotated

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Quote
from rules.core.orders.slots import Name
from rules.core.turns.events import Weight, only
from rules.core.wording.prose import count, sentence
from rules.new_edo.assets import AssetId, Job, JobId
from rules.new_edo.goods import CURRENCIES, Goods, purse
from rules.new_edo.plan import ColonyOrder, Plan
from rules.new_edo.state import Colony, EdoTurn, Setting, colonies, where
from rules.new_edo.terms import Building, Task, UnitKind
from rules.new_edo.view import EdoDraft

SECTION = "Building"


def describe(job: Job, colony: Colony, setting: Setting) -> str:
    """A job in words, such as `erect Habdome in C3`."""
    target = colony.structures.get(job.target) or colony.units.get(job.target)
    if target:
        thing = target.name
    elif job.item is Building.FAKE:
        thing = f"fake {job.poses_as}"
    else:
        thing = str(job.item)
    zone = job.place.zone if job.place else job.zone
    at = where(setting, colony, zone) if zone else ""
    if job.task is Task.MAKE:
        is_kit = isinstance(job.item, Building) and not setting.house.structures[job.item].orbital
        making = f"make {thing} kit" if is_kit else f"make {thing}"
        return f"{making} for {at}" if at else making
    if job.task is Task.LAY and job.place and job.place.to:
        return f"link {at} to {where(setting, colony, job.place.to)}"
    if job.task is Task.LAY and job.place and job.place.side:
        return f"fence the {job.place.side} of {at}"
    if job.task is Task.LAY:
        return f"dig {thing} in {at}"
    if job.task is Task.DIG:
        return f"dig down to the {thing} in {at}"
    if job.task is Task.REFIT:
        return f"disguise {thing} as {job.poses_as}"
    if job.task is Task.DISMANTLE and job.place:
        return f"move {thing} to {at}"
    return f"{job.task} {thing} in {at}" if at else f"{job.task} {thing}"


def require_free(colony: Colony, key: AssetId) -> None:
    for number, job in colony.jobs.items():
        if job.target == key:
            raise Refused(f"You already mean to {job.task} it. To change that, `cancel {number.replace('-', ' ')}`.")


class JobOrder(ColonyOrder):
    """An order that adds one job to the colony's list."""

    def job(self, colony: Colony, setting: Setting) -> Job:
        """The job that it adds to the list, or `Refused`."""
        raise NotImplementedError

    def warning(self, job: Job, colony: Colony, draft: EdoDraft) -> str:
        return ""

    def check(self, draft: EdoDraft) -> Quote:
        view = draft.view
        colony = draft.projected(Plan).colony
        if len(colony.jobs) >= view.house.longest_queue:
            raise Refused(f"You have {count(len(colony.jobs), 'job')} waiting, which is the most. `cancel` one first.")
        job = self.job(colony, view)
        if job.factory and not colony.having(job.factory):
            raise Refused(f"That is done at the {job.factory}, and you have none.")
        workers = {UnitKind.BUILDER, UnitKind.REPAIRER} if job.task is Task.REPAIR else {UnitKind.BUILDER}
        if not job.factory and not any(unit.kind in workers for unit in colony.units.values()):
            raise Refused("That needs a Construction Vehicle, and you have none.")
        doing = describe(job, colony, view)
        ahead = sum(other.factory == job.factory for other in colony.jobs.values())
        length = count(job.turns, "turn") if job.turns else "some turns"
        worker = f"at the {job.factory}" if job.factory else "for a vehicle"
        queue = f", with {count(ahead, 'job')} ahead of it" if ahead else ""
        meaning = sentence(f"{doing}: {length} {worker}{queue}")
        if job.place and job.task in (Task.MAKE, Task.DISMANTLE):
            meaning += " A Construction Vehicle then erects it."
        return Quote(meaning, purse(job.cost), self.warning(job, colony, draft))

    def apply(self, colony: Colony, setting: Setting) -> None:
        job = self.job(colony, setting)
        job.paid = False
        colony.this_turn.ordered.append(colony.add_job(job))


def _jobs(draft: EdoDraft) -> dict[JobId, str]:
    return {key: f"{key.replace('-', ' ')} ({job.item})" for key, job in draft.view.colony.jobs.items()}


def _refund(job: Job) -> Goods:
    return job.cost if job.paid and not job.done else {}


class Cancel(ColonyOrder):
    """Take a job from an earlier turn off the list. If work has not begun, you get its price back."""

    kind = "cancel"
    form = "cancel {job}"
    verbs = ("abandon", "stop")
    example = "cancel job 1"
    one_per = ("job",)

    job: Annotated[JobId, Name("job", _jobs)]

    def check(self, draft: EdoDraft) -> Quote:
        view = draft.view
        job = view.colony.jobs[self.job]
        return Quote(
            f"Do not {describe(job, view.colony, view)} after all.",
            purse({good: -amount for good, amount in _refund(job).items()}),
            "Work has begun, so nothing comes back." if job.done and job.cost else "",
        )

    def apply(self, colony: Colony, setting: Setting) -> None:
        del colony.jobs[self.job]


def refund_cancelled_jobs(turn: EdoTurn) -> None:
    for given in turn.orders(Cancel):
        turn.charge(given, "Refund: cancelled job")
        turn.tell(only(given.faction), "job-cancelled", SECTION, f"You cancelled {given.order.job.replace('-', ' ')}.")


def pay_for(turn: EdoTurn, faction: FactionId, job: Job) -> None:
    if not job.paid:
        turn.require(faction, purse(job.cost))
        for currency, amount in purse(job.cost).items():
            turn.pay(faction, currency, amount, f"Jobs: {describe(job, turn.state.factions[faction], turn.state)}")
        job.paid = True


def pay_for_jobs(turn: EdoTurn) -> None:
    seen: Counter[FactionId] = Counter()
    for given in turn.orders(JobOrder):
        colony = turn.state.factions[given.faction]
        key = colony.this_turn.ordered[seen[given.faction]]
        seen[given.faction] += 1
        try:
            # A unit that was rushed into a face-off has left the list already.
            if key in colony.jobs:
                pay_for(turn, given.faction, colony.jobs[key])
        except Refused as refusal:
            del colony.jobs[key]
            turn.refuse(given, str(refusal))


def drop(turn: EdoTurn, faction: FactionId, key: JobId, why: str) -> None:
    """Take a job that cannot be done off the list, refund it if it was not begun, and say why."""
    colony = turn.state.factions[faction]
    job = colony.jobs.pop(key)
    for good, amount in _refund(job).items():
        turn.earn(faction, CURRENCIES[good], amount, "Refund: abandoned job")
    news = f"You could not {describe(job, colony, turn.state)}: {why}."
    turn.tell(only(faction), "job-dropped", SECTION, news, weight=Weight.NOTABLE)


def drop_pointless_jobs(turn: EdoTurn) -> None:
    for faction, colony in colonies(turn):
        things = {*colony.structures, *colony.kits, *colony.units, *colony.finds}
        for key in [key for key, job in colony.jobs.items() if job.target and job.target not in things]:
            drop(turn, faction, key, "the kit is gone" if colony.jobs[key].task is Task.ERECT else "it is gone")


def report_jobs_in_hand(turn: EdoTurn) -> None:
    for faction, colony in colonies(turn):
        if jobs := [describe(job, colony, turn.state) for job in colony.jobs.values()]:
            turn.tell(only(faction), "jobs-in-hand", SECTION, f"Still to do: {'; '.join(jobs)}.")
