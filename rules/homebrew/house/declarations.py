"""What kind of value each of a rule's own names will hold, for those that read the rule without playing it."""

from collections.abc import Mapping

from rules.homebrew.formulas.evaluation import gives_text
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.house.bindings import Binding, BindingKind, Bindings
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.blanks import ActionBlank, BlankType
from rules.homebrew.house.vocabulary import ANYTHING

_KINDS = {
    BlankType.NUMBER: BindingKind.NUMBER,
    BlankType.NATION: BindingKind.NATION,
    BlankType.PLACE: BindingKind.PLACE,
}


def kind_of(book: RuleBook, blank: ActionBlank) -> BindingKind:
    """The kind of value that a blank's answer is to formulas."""
    return book.vocabulary.kind_of_item(blank.of) if blank.of else _KINDS.get(blank.type, BindingKind.TEXT)


def declared_blanks(book: RuleBook, blanks: Mapping[str, ActionBlank]) -> Bindings:
    """A binding with no value for each blank, and for each figure of a choice, such as `stance.bonus`."""
    bindings = {key: Binding(kind=kind_of(book, blank)) for key, blank in blanks.items()}
    figures = (f"{key}.{figure}" for key, blank in blanks.items() for figure in blank.figures)
    return bindings | dict.fromkeys(figures, Binding(kind=BindingKind.NUMBER))


def declared(book: RuleBook, formula: str, bindings: Bindings) -> Binding:
    """A binding with no value for a `fixed` formula. One with a fault, reported elsewhere, passes for a number."""
    try:
        terms = book.vocabulary.terms_of(formula, ANYTHING, bindings)
        is_text = gives_text(formula, lambda name: terms[name].is_text)
    except FormulaError:
        return Binding(kind=BindingKind.NUMBER)
    return Binding(
        kind=BindingKind.TEXT if is_text else BindingKind.NUMBER, is_secret=book.vocabulary.is_secret(formula, bindings)
    )
