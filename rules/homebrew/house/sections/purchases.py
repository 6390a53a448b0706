"""`[purchases.KEY]`."""

from pydantic import Field

from rules.homebrew.house.sections.shared import Effects, Ideas, Orderable, OtherNames


class Purchase(Orderable, Effects):
    """Something to buy, and what each one does."""

    verbs: OtherNames = ()
    most: int | None = Field(default=None, ge=1)
    """In the whole game."""
    instalments: bool = False
    approval: bool = False
    ideas: Ideas = ()
    """Reasons for the computer to give."""
    place: bool = False
    """It is made in one of the faction's places, as a building is."""

    @property
    def spoken_names(self) -> tuple[str, ...]:
        return self.name, *self.aliases

    def several(self, quantity: int) -> str:
        return self.name if quantity == 1 else f"{self.name} ×{quantity}"
