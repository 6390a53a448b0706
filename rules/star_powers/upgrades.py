"""How games that earlier releases stored are read. Each keeps the figures that it was started with."""

from rules.core.contract.upgrades import Added, NewDefault

UPGRADES = (
    # The book's aliens attack ships, so those of running games build them too.
    Added("house.people_per_guard_ship", 2500),
    NewDefault("factions.*.ships"),
    Added("house.subject_output", 100),
    Added("house.borrowing_vp", 0),
    Added("house.occupation_reputation", 0),
    Added("house.winning_tech_vp", 0),
    Added("house.public_census", False),
    Added("census", None),
)
