"""What the coming turn will bring in and cost if the orders stay as they are."""

from rules.star_powers import accounts
from rules.star_powers.mechanics.production import BuildUnits, WorkOrders
from rules.star_powers.view import StarDraft, StarView


def surplus(draft: StarDraft) -> int:
    """The production that this turn's build orders leave for the treasury."""
    view = draft.view
    house = view.house
    ordered = draft.projected(WorkOrders).by_world
    total = 0
    for key, world in view.worlds.items():
        order = ordered.get(key)
        build = world.build
        if isinstance(order, BuildUnits):
            wanted = order.quantity * house.units[order.unit].price
        elif build and not order:
            wanted = build.quantity * house.units[build.kind].price
        else:
            wanted = 0
        total += max(accounts.output(world, view.power.tech, house) + (build.work if build else 0) - wanted, 0)
    return total


def running_costs(view: StarView) -> dict[str, int]:
    support = sum(accounts.life_support(world, view.house) for world in view.worlds.values())
    return {"Upkeep": accounts.upkeep(view.power, view.house), "Life support": support}
