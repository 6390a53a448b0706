"""What units count for, by the rule book's formulas."""

from fractions import Fraction

from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.turn import map_in
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.stats import Visible
from rules.homebrew.house.vocabulary import PLACE, SIDE
from rules.homebrew.state.provinces import Troops
from rules.homebrew.state.world import HomebrewTurn


def strength_of(scope: Scope, place: PlaceId, troops: Troops, *, attacking: bool = True, stance: str = "") -> Fraction:
    """The strength of units in a place. The scope is that of their faction."""
    scope.at(place).sides = {
        f"{SIDE}.attacking": Fraction(attacking),
        f"{SIDE}.stance": stance or scope.book.battles.usual_stance,
    }
    each = {kind: scope.number(scope.book.units[kind].strength, Fraction(1)) for kind in troops}
    return sum((max(each[kind], Fraction(0)) * amount for kind, amount in troops.items()), Fraction(0))


def strength_in(
    turn: HomebrewTurn, faction: FactionId, place: PlaceId, troops: Troops, *, attacking: bool = True, stance: str = ""
) -> Fraction:
    """The strength of a faction's units in a place, during a turn."""
    scope = TurnScope.of(turn, faction, f"Strength in {map_in(turn).name(place)}", f"strength/{place}")
    return strength_of(scope, place, troops, attacking=attacking, stance=stance)


def is_open_strength(book: RuleBook, kind: str) -> bool:
    """Whether an enemy may be told it, since it rests on no stat that is kept from them."""
    for name, term in book.vocabulary.terms_of(book.units[kind].strength, [PLACE, SIDE]).items():
        subject, _, rest = name.partition(".")
        stat = book.place_stats.get(rest.partition(".")[0]) if subject == PLACE else book.stats.get(subject)
        if term.visible is Visible.MODERATOR or (stat and stat.visible is not Visible.PUBLIC):
            return False
    return True
