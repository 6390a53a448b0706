"""What becomes of things, designs and licences when nations split, merge or retire, and when the rules change."""

from collections.abc import Iterator
from fractions import Fraction

from rules.core.model import FactionId
from rules.homebrew.mechanics.catalogue.wording import counted
from rules.homebrew.mechanics.nations.holdings import is_divided
from rules.homebrew.state.rows import CatalogueRows
from rules.homebrew.state.stock import add_things, held_by_key, merged_ages, note_discount
from rules.homebrew.state.things import Design
from rules.homebrew.state.world import World
from rules.homebrew.toolkit.mechanic import Loss


def on_split(world: World, parent: FactionId, child: FactionId, share: Fraction) -> None:
    """Share out what is being built, and licences. What stands in a place goes with the land, not by share."""
    book = world.house
    old = world.factions[parent]
    new = world.factions[child]
    if book.catalogue is None:
        return
    rows = CatalogueRows(book.catalogue, world.designs)
    for key, count in held_by_key(book, new).items():
        if key in old.sites:
            add_things(book, new, rows[key].name, -count)
            if is_divided(book, book.catalogue.stat):
                add_things(book, old, rows[key].name, count)
    new.discounts = dict(old.discounts)
    batches = old.building
    old.building = []
    for batch in batches:
        leaving = 0 if batch.place else int(batch.count * share)
        for nation, count in ((old, batch.count - leaving), (new, leaving)):
            if count:
                nation.building.append(batch.model_copy(update={"count": count}))
    for key, design in world.designs.items():
        if design.allows(parent):
            _license(world, key, {**design.licences, child: design.licences.get(parent, False)})
    # Now, so that the moderator's preview counts the buildings too.
    world.tidy_things(world.turn)


def on_merger(world: World, absorbed: FactionId, heir: FactionId) -> None:
    """Hand the heir what is being built, the places and ages of things, and designs and licences."""
    old = world.factions[absorbed]
    new = world.factions[heir]
    new.building += old.building
    for key, sites in old.sites.items():
        new.sites[key] = {**new.sites.get(key, {}), **sites}
    for key, ages in old.ages.items():
        new.ages[key] = merged_ages([*new.ages.get(key, ()), *ages])
    for key, share in old.discounts.items():
        note_discount(new, key, share)
    old.building = []
    old.sites = {}
    old.ages = {}
    for key, design in world.designs.items():
        if design.owner == absorbed:
            others = {faction: one for faction, one in design.licences.items() if faction != heir}
            world.designs[key] = Design(row=design.row, owner=heir, licences=others)
        elif absorbed in design.licences and design.owner != heir:
            is_revocable = design.licences[absorbed] and design.licences.get(heir, True)
            _license(world, key, {**design.licences, heir: is_revocable})


def on_retirement(world: World, nation: FactionId) -> None:
    """End a nation's licences and its unplaced building. Its designs stay, for those who own some or may buy them."""
    retired = world.factions[nation]
    retired.building = [batch for batch in retired.building if batch.place]
    for key, design in world.designs.items():
        _license(world, key, {faction: one for faction, one in design.licences.items() if faction != nation})


def _license(world: World, key: str, licences: dict[FactionId, bool]) -> None:
    world.designs[key] = world.designs[key].model_copy(update={"licences": licences})


def carry_over(old: World, new: World) -> Iterator[Loss]:
    """Copy designs, and all that is kept about things, into the game under its new rules."""
    was = old.house.catalogue
    book = new.house
    if was is None:
        return
    for key, design in old.designs.items():
        row = design.row
        if book.catalogue is None:
            yield "Designs are lost", row.name
            continue
        kept = {
            setting: {name: amount for name, amount in getattr(row, setting).items() if book.can_count_in(name)}
            for setting in ("price", "upkeep", "yields")
        }
        new.designs[key] = design.model_copy(update={"row": row.model_copy(update=kept)})
        if new.designs[key] != design:
            yield "Designs lose the figures whose stats are gone", row.name
    before = CatalogueRows(was, old.designs)
    after = CatalogueRows(book.catalogue, new.designs)
    for faction, nation in old.factions.items():
        moved = new.factions[faction]
        moved.building = [batch for batch in nation.building if batch.item in after]
        moved.sites = {key: dict(sites) for key, sites in nation.sites.items() if key in after}
        moved.ages = {key: list(ages) for key, ages in nation.ages.items() if key in after}
        moved.discounts = {key: share for key, share in nation.discounts.items() if key in after}
        for batch in nation.building:
            if batch.item not in after:
                yield "What is being built is lost", f"{nation.name} ({counted(before[batch.item].name, batch.count)})"
        for key in held_by_key(old.house, nation):
            if key in before and key not in after and book.catalogue:
                yield "Things lose their figures", f"{nation.name} ({before[key].name})"
