"""What the coming turn will bring in and cost if the orders stay as they are."""

from rules.star_powers import accounts
from rules.star_powers.plan import Plan
from rules.star_powers.view import StarDraft, StarView


def surplus(draft: StarDraft) -> int:
    """The production that this turn's build orders leave for the treasury."""
    view = draft.view
    house = view.house
    builds = draft.projected(Plan).builds
    total = 0
    for key, world in view.worlds.items():
        build = builds.get(key, world.build)
        wanted = build.quantity * house.units[build.kind].price if build else 0
        done = world.build.work if world.build else 0
        total += max(accounts.output(world, view.power.tech, house) + done - wanted, 0)
    return total


def running_costs(view: StarView) -> dict[str, int]:
    support = sum(accounts.life_support(world, view.house) for world in view.worlds.values())
    return {"Upkeep": accounts.upkeep(view.power, view.house), "Life support": support}
