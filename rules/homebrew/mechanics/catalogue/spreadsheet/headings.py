"""What a column's heading means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from rules.core.wording.words import stems
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.catalogue import is_secret
from rules.homebrew.mechanics.catalogue.spreadsheet.figures import SCALES, counted_stats, money_key, scale_in

AMOUNTS = ("price", "upkeep", "yield")
LEVEL = "level"
DESIGNER = "designer"

WRITTEN = {
    "name": "Name",
    "price": "Price",
    "upkeep": "Upkeep",
    "yield": "Yield",
    "turns": "Turns to build",
    "needs": "Needs",
    "who": "Who may",
    "most": "Limit",
    "per_turn": "Limit per turn",
    "place": "Stands in a place",
    "lasts": "Lasts",
    "wear": "Wear",
    "help": "Description",
    DESIGNER: "Designer",
}
"""Each setting's heading in the spreadsheet that a moderator is given."""

_SURE = {
    "name": "item name, unit name, building name, nom, nombre, bezeichnung",
    "price": "cost, prix, cout, tarif, preis, kosten, baukosten, precio, coste, costo",
    "upkeep": "maintenance, maint, upk, entretien, unterhalt, unterhaltskosten, wartung, mantenimiento, wage, salary",
    "yield": "income, revenue, produces, generates, profit, revenu, rendement, ertrag, einkommen, ingresos",
    "turns": """turns, build time, bld time, build turns, time to build, construction time, production time,
        training time, research time, building time, lead time, temps construction, duree construction,
        temps production, duree production, tours, bauzeit, runden, turnos, tiempo construccion""",
    "needs": """requires, required, requirement, req, prerequisite, prereq, pre requisite, pre req, prerequis,
        necessite, requiert, voraussetzung, voraussetzungen, benotigt, requisito, requiere""",
    "who": "who, who may buy, who can buy, who may build, who can build, available to, restricted to, reserve a",
    "most": "max owned, most, limite, limit per nation, max per nation",
    "per_turn": "max per turn, per turn limit, limite par tour, max par tour, limit pro runde, limite por turno",
    "place": "on the map, on map, sur la carte",
    "lasts": "lifespan, life span, lifetime, service life, duree vie, lebensdauer, vida util",
    "wear": "attrition, wear per turn, depreciation, usure, verschleiss, desgaste",
    "help": "notes, help, desc, comment, details, remarks, commentaire, remarque, beschreibung, descripcion",
    LEVEL: "level, lvl, lv, tier, niveau, niv, stufe, nivel",
}
_LIKELY = {
    "name": """item, unit, building, equipment, product, thing, structure, ship, vehicle, weapon, model, technology,
        upgrade, improvement, project, good, article, objet, unite, batiment, equipement, produit, modele, einheit,
        gebaude, unidad, edificio, articulo""",
    "yield": "production, prod, inc, output, effect, bonus, gives, benefit, effet, produktion, produccion",
    "turns": "time, construction, duration, delay, temps, duree, delai, dauer, tiempo",
    "needs": "condition, unlocked by",
    "who": "nation, country, faction, only for, exclusive to, availability, pays, land, pais",
    "most": "max, maximum, cap",
    "place": "place, placed",
    DESIGNER: "designer",
}
"""These could be a column of the moderator's own, and are if their cells do not fit."""
_FILLERS = frozenset(stems("the of in de du d la l en des per each base initial unit unitaire"))
_EACH_TURN = re.compile(
    r"(?:\b(?:per|a|each|par|pro|por) |/ ?)(?:turn|year|month|week|day|tour|an|mois|jour|runde|turno)\b"
    r"|\b(?:yearly|monthly|weekly|daily|annual|running|mensuel|annuel)",
    re.I,
)
_THOUSANDS = re.compile(r"(?:[x×] ?1[ ,.]?|(?<![\d,.])1?)000s?\b")
_OF_BUYING = frozenset(
    stems("build building construction production purchase buy recruitment training achat recrutement fabrication")
)
_NOT_THE_PRICE = frozenset(stems("sell sale resale refund scrap repair upgrade vente revente old"))
_NAMES_A_LEVEL = re.compile(r"(?:level|lvl|lv|l|tier|t|niveau|niv|stufe|nivel)\.? ?(\d{1,3}|[ivx]{1,4})", re.I)


def _words(text: str) -> tuple[str, ...]:
    return stems(re.sub("['’_]", " ", text))


def _by_phrase(table: dict[str, str]) -> dict[tuple[str, ...], str]:
    return {_words(phrase): setting for setting, phrases in table.items() for phrase in phrases.split(",")}


_SURE_PHRASES = _by_phrase(_SURE) | _by_phrase({key: text for key, text in WRITTEN.items() if key != DESIGNER})
_LIKELY_PHRASES = _by_phrase(_LIKELY)


@dataclass(frozen=True, slots=True)
class ColumnHeading:
    """A column's heading, and what it was taken to mean."""

    text: str
    setting: str = ""
    """Empty for a column of the moderator's own."""
    stat: str = ""
    """What a bare number is in: a key for a price, an upkeep or a yield, and a name for a need."""
    scale: Decimal = Decimal(1)
    """As in `Cost (millions)`."""
    is_sure: bool = True
    is_plain: bool = True
    """It has no word that was not understood."""

    def as_own(self) -> "ColumnHeading":
        return ColumnHeading(self.text)


def setting_called(words: str) -> str:
    """The setting that those words surely name, or nothing."""
    return _SURE_PHRASES.get(_words(words), "")


def level_in(heading: str) -> str:
    """The `2` of `Level 2`, or nothing."""
    found = _NAMES_A_LEVEL.fullmatch(heading.strip())
    return found[1].upper() if found else ""


def read_heading(book: RuleBook, text: str) -> ColumnHeading:
    if is_secret(key_of(text)):
        return ColumnHeading(text)
    unbracketed = _words(re.sub(r"[(\[].*?[)\]]", " ", text))
    for words in (_words(text), unbracketed, tuple(word for word in unbracketed if word not in _FILLERS)):
        setting = _SURE_PHRASES.get(words) or _LIKELY_PHRASES.get(words)
        if setting and setting not in AMOUNTS:
            return ColumnHeading(text, setting, is_sure=words in _SURE_PHRASES)
    return _of_an_amount(book, text) or _of_a_need(book, text) or ColumnHeading(text)


def _of_a_need(book: RuleBook, text: str) -> ColumnHeading | None:
    """Read a heading such as `Tech required`, whose cells may be names or, if Tech is a stat, its least values."""
    words = _words(text)
    others = tuple(word for word in words if _SURE_PHRASES.get((word,)) != "needs" and word != "needed")
    if len(others) == len(words) or len(others) > 2:
        return None
    subject = tuple(word for word in others if _SURE_PHRASES.get((word,)) != LEVEL)
    stat = next((stat.name for stat in book.stats.values() if stems(stat.name) in (others, subject)), "")
    return ColumnHeading(text, "needs", stat, is_sure=False)


def _of_an_amount(book: RuleBook, text: str) -> ColumnHeading | None:
    """Read a heading such as `Cost (iron)`, `Gold upkeep`, `Cost per turn`, `Prix en millions`, or a money's name."""
    is_each_turn = bool(_EACH_TURN.search(text))
    words = list(_words(_THOUSANDS.sub(" k ", _EACH_TURN.sub(" ", text))))
    stat = next(_stats_named(book, words), "")
    scales = [word for word in words if word in SCALES]
    words = [word for word in words if word not in (*_FILLERS, *scales, "$")]
    meanings = {word: _SURE_PHRASES.get((word,)) or _LIKELY_PHRASES.get((word,)) for word in words}
    sure = [meanings[word] for word in words if (word,) in _SURE_PHRASES]
    heading = ColumnHeading(text, stat=stat or money_key(book))
    if scales:
        heading = replace(heading, scale=scale_in(book, heading.stat, SCALES[scales[0]]))
    if setting := next((one for one in ("upkeep", "yield", "price") if one in sure), ""):
        if not _NOT_THE_PRICE.isdisjoint(words):
            return None
        is_plain = all(meanings[word] in AMOUNTS or word in _OF_BUYING for word in words)
        setting = "upkeep" if setting == "price" and is_each_turn else setting
        return replace(heading, setting=setting, is_sure=is_plain or setting == "price", is_plain=is_plain)
    if words and all(meaning == "yield" for meaning in meanings.values()):
        return replace(heading, setting="yield", is_sure=False)
    if not words and stat and is_each_turn:
        return replace(heading, setting="yield", is_sure=False)
    if not words and stat and stat in (money_key(book), *book.currencies):
        return replace(heading, setting="price", is_sure=False)
    return None


def _stats_named(book: RuleBook, words: list[str]) -> Iterator[str]:
    """Each stat that the words name, whose name it takes out of them. A stat may be called Income, like a heading."""
    for name, key in sorted(counted_stats(book).items(), key=lambda pair: -len(pair[0])):
        starts = (at for at in range(len(words)) if tuple(words[at : at + len(name)]) == name)
        if name not in _SURE_PHRASES and (at := next(starts, None)) is not None:
            del words[at : at + len(name)]
            yield key
