"""A deal's terms in words."""

from collections.abc import Iterable, Iterator

from rules.core.wording.prose import count, listed
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.mechanics.deals.listing import TRADABLES, exists
from rules.homebrew.state.deals import Deal, DealTerms, Lot
from rules.homebrew.view import HomebrewView

_UNNAMED = "something that is not made public"


def say_lot(position: FactionPosition, lot: Lot) -> str:
    """Word a lot as a player could type it: `20 gold a turn for 5 turns`."""
    thing = TRADABLES[lot.ware].say(position, lot) if exists(position, lot) else "something that the game no longer has"
    if lot.times == 1:
        return f"{thing} in {count(lot.wait, 'turn')}" if lot.wait else thing
    term = f" for {count(lot.times, 'turn')}" if lot.times else ""
    start = f" starting in {count(lot.wait, 'turn')}" if lot.wait else ""
    return f"{thing} a turn{term}{start}"


def say_lots(position: FactionPosition, lots: Iterable[Lot]) -> str:
    return listed(say_lot(position, lot) for lot in lots)


def a_deal(terms: DealTerms) -> str:
    return "a secret deal" if terms.secret else "a deal"


def say_terms(position: FactionPosition, terms: DealTerms) -> str:
    """Word terms to the side whose terms they are, without the clauses."""
    if not terms.lots:
        return "nothing changes hands"
    gives = _with_timing(position, terms.gives)
    gets = _with_timing(position, terms.gets)
    return f"you give {gives or 'nothing'}, and get {gets or 'nothing'}"


def _with_timing(position: FactionPosition, lots: tuple[Lot, ...]) -> str:
    """Word one side's lots. `2 iron and 3 gold a turn` could be misread, so the iron is `at once`."""
    is_mixed = not all(lot.is_at_once for lot in lots)
    return listed(say_lot(position, lot) + (" at once" if is_mixed and lot.is_at_once else "") for lot in lots)


def say_openly(position: FactionPosition, lots: Iterable[Lot]) -> str:
    """Word lots for the news, without naming what is not public."""
    said = (
        say_lot(position, one) if TRADABLES[one.ware].is_public(position.book, one.key) else _UNNAMED for one in lots
    )
    return listed(dict.fromkeys(said))


def what_remains(position: FactionPosition, deal: Deal, lots: Iterable[Lot]) -> Iterator[str]:
    """Word what is left of each lot, with the turn in which it falls due if the deal is kept from now on."""
    for lot in lots:
        left = lot.times_left(deal.stage)
        first = position.turn + max(lot.wait - deal.stage, 0)
        thing = say_lot(position, lot.model_copy(update={"times": 1, "wait": 0}))
        if left is None:
            yield f"{thing} a turn from turn {first}"
        elif left == 1:
            yield f"{thing} in turn {first}"
        elif left:
            yield f"{thing} a turn in turns {first} to {first + left - 1}"


def deal_names(view: HomebrewView) -> dict[str, str]:
    """A name for each deal, by its key: the other side, with a number if the faction has several deals with it."""
    names: dict[str, str] = {}
    for other, name in view.others.items():
        deals = [deal for deal in view.deals if other in deal.sides]
        names |= {deal.key: f"{name} {place}" if len(deals) > 1 else name for place, deal in enumerate(deals, 1)}
    return names
