"""What kind of value each of a rule's own names will hold, for those that read the rule without playing it."""

from collections.abc import Mapping

from rules.homebrew.formulas.evaluation import gives_text
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.house.bindings import Binding, Bindings, Kind
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.blanks import Blank, BlankType
from rules.homebrew.house.vocabulary import ANYTHING

_KINDS = {BlankType.NUMBER: Kind.NUMBER, BlankType.NATION: Kind.NATION, BlankType.PLACE: Kind.PLACE}


def kind_of(book: RuleBook, blank: Blank) -> Kind:
    return book.vocabulary.kind_of_item(blank.of) if blank.of else _KINDS.get(blank.type, Kind.TEXT)


def declared_blanks(book: RuleBook, blanks: Mapping[str, Blank]) -> Bindings:
    """With the figures of each choice, such as `stance.bonus`."""
    bindings = {key: Binding(kind=kind_of(book, blank)) for key, blank in blanks.items()}
    figures = (f"{key}.{figure}" for key, blank in blanks.items() for figure in blank.figures)
    return bindings | dict.fromkeys(figures, Binding(kind=Kind.NUMBER))


def declared(book: RuleBook, formula: str, bindings: Bindings) -> Binding:
    """Of a `fixed` value. One with a fault, which is reported elsewhere, passes for a number."""
    try:
        terms = book.vocabulary.terms_of(formula, ANYTHING, bindings)
        is_text = gives_text(formula, lambda name: terms[name].is_text)
    except FormulaError:
        return Binding(kind=Kind.NUMBER)
    return Binding(kind=Kind.TEXT if is_text else Kind.NUMBER, is_secret=book.vocabulary.is_secret(formula, bindings))
