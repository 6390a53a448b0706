"""What each release has changed in stored games. They take new house rules switched off, and so play as before."""

from rules.core.contract.upgrades import Added, Removed, Upgrade

UPGRADES: tuple[Upgrade, ...] = (
    Added("house.credits_per_point", 0),
    Added("house.requisition_percent", 75),
    Added("house.requisition_limit", 0),
    Added("house.shuttle_freight", 0),
    Added("house.technology_points", 0),
    Added("house.vision_promises", 0),
    Added("house.broken_promise_points", 0),
    Added("house.censure_turns", 0),
    Added("house.censure_points", 0),
    Added("house.relief_crew", 0),
    Added("house.relief_stock", ""),
    Added("house.relief_garrison", 0),
    Added("house.bailout_points", 0),
    Added("factions.*.promised", []),
    Added("factions.*.censure", None),
    Added("factions.*.this_turn.started_in", {}),
    Added("factions.*.last_turn.started_in", {}),
    Added("factions.*.this_turn.dividend_points", 0),
    Added("factions.*.last_turn.dividend_points", 0),
    Added("factions.*.this_turn.victims", []),
    Added("factions.*.last_turn.victims", []),
    Added("factions.*.this_turn.attacked", False),
    Added("factions.*.last_turn.attacked", False),
    Added("factions.*.this_turn.bailed_out", False),
    Added("factions.*.last_turn.bailed_out", False),
    Removed("factions.*.this_turn.defended"),
    Removed("factions.*.last_turn.defended"),
)
