"""A nation as its orders so far leave it."""

from rules.core.orders import Projection
from rules.shiva.state import PlaceId
from rules.shiva.view import ShivaView


class Plan(Projection[ShivaView]):
    """What a nation's earlier orders this turn mean for its later ones."""

    def __init__(self, view: ShivaView) -> None:
        super().__init__(view)
        self.nation = view.nation.with_own_forces()
        """The nation with its forces raised and moved. Nothing else of it may be changed."""
        self.nation.begin_turn()
        self.attacked: set[PlaceId] = set()
        self.conquistadors_to: PlaceId | None = None
        self.explorers_to: set[PlaceId] = set()
        self.new_colony_names: set[str] = set()
        """As slugs."""
        self.new_project_names: set[str] = set()
        """As slugs."""
        self.economic_centres = set(view.nation.economic_centres)
        self.unplaced_centres = view.nation.unplaced_centres
