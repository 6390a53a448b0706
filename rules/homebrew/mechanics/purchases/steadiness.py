"""Whether every unit of a purchase costs and gives the same, so that any number can be worked out at once."""

from collections.abc import Set

from rules.homebrew.engine.effects import is_of_a_place, stat_named
from rules.homebrew.formulas.functions import ITEMS
from rules.homebrew.formulas.syntax import OVER, names_in, throws_dice
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.purchases import Purchase


def is_steady(book: RuleBook, key: str, rule: Purchase) -> bool:
    """Whether nothing that buying one changes could move the price or the effects of the next."""
    figures = (formula for name, formula in rule.set.items() if (stat := stat_named(book, name)) and not stat.is_words)
    formulas = [*rule.price.values(), *rule.add.values(), *figures]
    if any(map(throws_dice, formulas)):
        return False
    effects = [*rule.add, *rule.set]
    changed = {name.partition(".")[0] for name in effects} | {book.currency(money).id for money in rule.price}
    changed.add(key if key in book.units else f"bought.{key}")
    changes_map = key in book.units or any(is_of_a_place(book, name) for name in effects)
    names = {name for formula in formulas for name in names_in(formula)}
    return not _rests_on(book, names, changed, changes_map=changes_map)


def _rests_on(book: RuleBook, names: Set[str], changed: Set[str], *, changes_map: bool) -> bool:
    """Whether any of the names could be moved by those changes, even through formula stats. In doubt, it could."""
    waiting = list(names)
    seen = set(names)
    while waiting:
        name = waiting.pop()
        if name in changed or name.partition(".")[0] in changed or name in (f"{OVER}nations", f"{OVER}{ITEMS}"):
            return True
        if changes_map and (name.startswith(OVER) or book.vocabulary.subject_of(name) or name in book.units):
            return True
        if inputs := book.vocabulary.inputs.get(name):
            if inputs.uses_more or (changes_map and inputs.uses_map):
                return True
            waiting += set(inputs.names) - seen
            seen.update(inputs.names)
    return False
