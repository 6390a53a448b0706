"""Reads a SpringSharp report, version 2 or 3, however a forum has mangled it. What is not there is never guessed."""

import html
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from rules.core.arithmetic import rounded
from rules.nova_terra.design.figures import Sketch, Tech
from rules.nova_terra.design.typed import METRES_A_FOOT, MM_AN_INCH, sketch_of

LONGEST_REPORT = 100_000
_MACHINE_GUN_MM = 20
"""Guns up to this size may be anti-aircraft guns without the technology."""

_MARKUP = re.compile(r"\[/?(?:[a-z]{1,10}|\*)(?:=[^\]\n]{0,200})?\]|</?[a-z]{1,10}(?: [^<>\n]{0,200})?/?>|[*_`]", re.I)
_LINE_BREAK = re.compile(r"<(?:br ?/?|/p|/div)>|\r\n?", re.I)
_TYPOGRAPHY = str.maketrans({**dict.fromkeys("“”„″", '"'), **dict.fromkeys("‘’′", "'"), **dict.fromkeys("‐‑–—−", "-")})
_GARBLED_SPACE = re.compile(r"(?<=\d)(?:Â |[\ufffd?])(?=\d{3})")
_SURE_SIGN = re.compile(r"\d ?t(?:ons)? light ?[;,] ?\d|laid down:? \d{4}.{0,30}displacement ?:", re.I)
_SIGNS = re.compile(
    r"weight of broadside|kw ?=|bunker at max|distribution of weights|fittings & equipment|ammunition & stores"
    r"|miscellaneous weights ?:|stability \(unstable|seaboat quality ?\(|length to beam ratio ?:|metacentric height"
    r"|hull strength \(relative|cross-sectional ?:|longitudinal ?:",
    re.I,
)
_DISPLACEMENT = re.compile(r"displacement ?: ?[\d.,' ]{1,12}t(?:ons)? light", re.I)
_LAID_DOWN = re.compile(r"laid\s+down:?\s+(\d{4})(?:\s*\(engine:?\s+(\d{4})\))?", re.I)
_AFTER_ARMOUR = r"machinery ?:|complement ?:|distribution of weights"
_WEIGHTS = {
    "armour_t": r"armou?r",
    "machinery_t": r"machinery",
    "hull_t": r"hull, fittings (?:&|and) equipment",
    "stores_t": r"fuel, ammunition (?:&|and) stores",
    "misc_t": r"miscellaneous weights?",
}
# Each rating's label, and how many decimals SpringSharp gives it.
_RATINGS = {
    "stability": (r"stability(?: \([^)]*\))?", 2),
    "seakeeping": (r"(?:seaboat quality|relative quality as (?:a )?sea ?boat)(?: \([^)]*\))?", 2),
    "block_coefficient": (r"block coefficient(?: \([^)]*\))?", 3),
    "cross_sectional_strength": (r"cross-sectional", 2),
    "composite_strength": (r"(?:overall|composite)", 2),
}


@dataclass(frozen=True, slots=True)
class SpringSharpReport:
    """What could be read from a report, or from a piece of one."""

    sketch: Sketch
    role: str
    """The heading's words between the name and the year, such as `Germany Battleship`."""
    version: str | None
    other_figures: dict[str, Decimal | int | None]
    """Those that no rule uses."""
    has_start: bool
    """False for the rest of a report that was cut off."""
    followed_by_another: bool


def read_report(source: str) -> SpringSharpReport | None:
    """Read a report's figures. None if the text is no SpringSharp report, nor a part of one."""
    lines = _cleaned(source[:LONGEST_REPORT])
    text = " ".join(lines.split())
    if not _SURE_SIGN.search(text) and len({sign.lower() for sign in _SIGNS.findall(text)}) < 2:
        return None
    starts = [found.start() for found in _DISPLACEMENT.finditer(text)]
    reader = _ReportReader(text[: starts[1]] if len(starts) > 1 else text, lines.rstrip("\n").endswith(" "))
    name, role, laid_down, engine_year = _heading(lines)
    figures = {"name": name, "engine_year": engine_year, **reader.figures()}
    others = {"laid_down": laid_down, **{key: figures.pop(key) for key in ("standard_t", "full_load_t", "hull_t")}}
    has_start = bool(laid_down or figures["light_t"] or figures["normal_t"])
    return SpringSharpReport(sketch_of(figures), role, reader.version(), others, has_start, len(starts) > 1)


def _cleaned(source: str) -> str:
    """The text without markup, quoting or typography, but still in lines."""
    text = html.unescape(_MARKUP.sub("", _LINE_BREAK.sub("\n", source))).translate(_TYPOGRAPHY)
    text = "".join(char for char in unicodedata.normalize("NFKC", text) if unicodedata.category(char) != "Cf")
    text = _GARBLED_SPACE.sub(" ", text)
    return re.sub(r"(?m)^[ \t>#•]+", "", text).replace("''", '"').replace("×", "x")


def _heading(lines: str) -> tuple[str, str, int | None, int | None]:
    """The name, role, year laid down and engine year.

    They come as `Name, Country Role laid down 1916 (Engine 1931)`, perhaps after some of the designer's chatter.
    """
    if not (found := _LAID_DOWN.search(lines)):
        return "", "", None, None
    before = lines[: found.start()].rstrip().rpartition("\n")[2][-200:]
    name, _, role = re.split(r"(?<=\w{4})[.!?] |: ", before)[-1].partition(",")
    return " ".join(name.split()), " ".join(role.split()), int(found[1]), int(found[2]) if found[2] else None


def _decimal_mark(text: str) -> str:
    """The report's decimal mark. One number cannot tell (`1.442 t`), so the whole report votes."""
    decimals = re.findall(r"\d([.,])\d{1,2}(?= ?(?:ft|m\b|kts|%|\"|lbs|cal))|: ?\d([.,])\d\d\b(?![.,]?\d| ?$)", text)
    if votes := Counter(first or second for first, second in decimals):
        return str(votes.most_common(1)[0][0])
    if last := re.search(r"\) ?: ?\d([.,])\d\d$", text):
        return last[1]
    return "," if re.search(r"\d\.\d{3} ?t", text) else "."


class _ReportReader:
    """A report flattened to one line. In patterns, `#` stands for a number in the report's own style."""

    def __init__(self, text: str, ends_in_a_space: bool) -> None:
        self.text = text
        self.mark = _decimal_mark(text)
        self.grouping = "[, ']" if self.mark == "." else "[. ']"
        whole = rf"\d{{1,3}}(?:{self.grouping}\d{{3}}){{1,2}}|\d{{1,9}}"
        self.number = rf"(?<![\d.,])((?:{whole})(?:[{self.mark}]\d{{1,4}})?)(?![.,]?\d)"
        # Where the text stops before a weight's unit, the number counts only if more digits could not have followed.
        closed = ends_in_a_space and not re.search(r"\d \d{3} ?(?:t|nm|[sib]hp)\b", text)
        self.last_weight = rf"({whole})$" if closed else rf"(\d{{1,3}}{self.grouping}\d{{3}})$"

    def figures(self) -> dict[str, Any]:
        speed = self.first(r"(?:kw|[sib]hp) ?= ?#(?: ?k|(?<=[.,]\d\d)$)")
        immobile = self.search("immobile floating battery")
        return {
            **{f"{load}_t": self.first(rf"# ?t(?:ons)? {load}") for load in ("light", "standard")},
            "normal_t": self.first(r"# ?t(?:ons)? normal") or self.first(r"standard ?[;,] ?# ?t\b(?! full)"),
            "full_load_t": self.first(r"# ?t(?:ons)? full"),
            **self.dimensions(),
            "speed_kn": 0 if immobile else speed,
            "shafts": 0 if immobile else self.first(r"\b(\d{1,2}) shafts?\b"),
            **self.weapons(),
            **self.weights(),
            **{field: self.rating(*rating) for field, rating in _RATINGS.items()},
        }

    def version(self) -> str | None:
        if self.search(r"overall ?/ ?waterline|normal ?/ ?deep|# cal gun"):
            return "SS3"
        return "SS2" if self.search(r"normal load|overall ?/ ?water x") else None

    def search(self, pattern: str, within: str | None = None) -> re.Match[str] | None:
        return re.search(pattern.replace("#", self.number), self.text if within is None else within, re.I)

    def every(self, pattern: str, within: str) -> list[re.Match[str]]:
        return list(re.finditer(pattern.replace("#", self.number), within, re.I))

    def value(self, digits: str) -> Decimal:
        return Decimal(re.sub(self.grouping, "", digits).replace(",", "."))

    def first(self, pattern: str, within: str | None = None) -> Decimal | None:
        found = self.search(pattern, within)
        return self.value(found[1]) if found else None

    def section(self, start: str, end: str) -> str:
        found = self.search(rf"(?:{start})(.*?)(?:{end}|$)")
        return found[1] if found else ""

    def dimensions(self) -> dict[str, Decimal | None]:
        """The metric figures, or where those are missing, the imperial ones converted."""
        section = self.section(r"dimensions|draught|draft|full load", r"armament ?:|armou?r ?:|machinery ?:")
        metres, feet = (self._measurements(section, unit) for unit in (r"m\b", r"ft\b"))
        converted = {field: rounded(value * METRES_A_FOOT, 2) for field, value in feet.items()}
        return {field: metres.get(field, converted.get(field)) for field in ("length_m", "beam_m", "draught_m")}

    def _measurements(self, section: str, unit: str) -> dict[str, Decimal]:
        length = rf"(?:#(?: ?{unit})? ?/ ?# ?{unit}|# ?{unit}(?= ?\)? ?x))"
        beam = rf" ?\)? ?x ?# ?{unit}(?: ?\(bulges[^)]*\))?"
        draught = rf" ?x ?\(? ?# ?(?:{unit}|/)"
        found = self.search(f"{length}(?:{beam}(?:{draught})?)?", section)
        if found is None:
            return {}
        digits = {"length_m": found[2] or found[3], "beam_m": found[4], "draught_m": found[5]}
        return {field: self.value(text) for field, text in digits.items() if text}

    def weapons(self) -> dict[str, Any]:
        above_weights = self.section("^", "distribution of weights")
        armament = re.split(rf"(?i)armou?r ?:|{_AFTER_ARMOUR}|tons, \d|survivability", above_weights)[0]
        whole = bool(self.search(r"dimensions|armament ?:", armament)) and armament != self.text
        guns = []
        torpedoes = []
        lengths = []
        barbettes = 0
        anti_air = False
        items = self.every(r'(?<![\d.,])(\d{1,3}) ?[-x] ?(#(?: ?(?:"|in\b|mm))(?: ?/ ?# ?(?:"|in\b|mm))?)', armament)
        for item, following in zip(items, [*items[1:], None], strict=False):
            rest = armament[item.end() : following.start() if following else None]
            if (calibre := self._metric(item[2], "mm", '"|in', MM_AN_INCH)) is None:
                continue
            if self.search(r"^ ?(?:# ?cal|(?:[a-z][a-z.-]{0,15} ){0,3}guns?\b)", rest):
                guns.append(calibre)
                barbettes += self._barbettes(int(item[1]), rest)
                if calibre > _MACHINE_GUN_MM and self.search(r"anti-air|dual[ -]purpose|^ ?(?:aa|dp) guns?", rest):
                    anti_air = True
            elif tubes := self.search(r"^[^-]{0,50}torpedo", rest):
                torpedoes.append(calibre)
                lengths.append(self._metric(tubes[0], r"m\b", "ft", METRES_A_FOOT))
        ordnance = sum(self.value(found[1]) for found in self.every(r"# ?t total", armament))
        technology = {
            Tech.AA_GUNS: anti_air,
            Tech.TORPEDO_BULKHEADS: self._has_bulkheads(),
            Tech.ASW_MORTARS: self.search(r"ahead[ -]throwing|trainable as mortar|hedgehog|squid", armament),
        }
        armour = self.search(rf"armou?r ?:(.*?)(?:{_AFTER_ARMOUR})", above_weights)
        return {
            "guns_mm": tuple(dict.fromkeys(guns)) if guns or whole else None,
            "barbettes": barbettes if barbettes or whole else None,
            "torpedoes_mm": tuple(dict.fromkeys(torpedoes)) or None,
            "torpedo_length_m": max(filter(None, lengths), default=None),
            "ordnance_t": ordnance or None,
            "mines": bool(self.search(r"kg mines?\b", armament)) or None,
            "technology": tuple(tech for tech, used in technology.items() if used) or None,
            "gun_armour_only": (armour and not self.search(r"belts? ?:|deck|conning", armour[1])) or None,
        }

    def _has_bulkheads(self) -> bool:
        """Whether she has torpedo bulkheads. Older reports list one of no weight in a ship that has none."""
        headings = self.every(r"torpedo bulkheads?(?: and bulges| - [a-z ]{1,60})? ?:(?: ?# ?t)?", self.text)
        weights = [self.value(found[1]) for found in headings if found[1]]
        return any(weights) if weights else bool(headings)

    def _metric(self, text: str, unit: str, imperial: str, factor: Decimal) -> Decimal | None:
        if (metric := self.first(rf"# ?(?:{unit})", text)) is not None:
            return metric or None
        other = self.first(rf"# ?(?:{imperial})", text)
        return rounded(other * factor, 2) if other else None

    def _barbettes(self, guns: int, battery: str) -> int:
        if not self.search("barbette", battery):
            return 0
        mounts = self.every(r"\b(\d{1,2}) ?(?:x ?\d guns?|x [\w -]{1,12}? mounts?|mounts\))", battery)
        return sum(int(found[1]) for found in mounts) or (guns if self.search("single mount", battery) else 0)

    def weights(self) -> dict[str, Decimal | None]:
        # Gun armour is also listed as `- Armament:`, further down the same table.
        top = r"at normal displacement ?:[ -]*armament|(?<!- )(?<!-)armament(?= ?: ?[\d.,' ]{1,9}tons?,)"
        table = self.section("(?=distribution of weights)", "$") or self.text
        above_armour = re.split(r"(?i)armou?r ?: ?\d", table)[0]
        return {
            "armament_t": self._weight(top, above_armour),
            **{field: self._weight(rf"(?<!gun ){label}", table) for field, label in _WEIGHTS.items()},
        }

    def _weight(self, label: str, table: str) -> Decimal | None:
        with_unit = self.first(rf"(?:{label}) ?: ?# ?t(?:o|on|ons|onnes)?\b", table)
        at_the_end = self.first(rf"(?:{label}) ?: ?{self.last_weight}", table)
        return at_the_end if with_unit is None else with_unit

    def rating(self, label: str, decimals: int) -> Decimal | None:
        found = self.search(rf"\b{label} ?: ?(\d{{1,2}}[.,](\d{{1,3}}))")
        cut_short = found and found.end() == len(self.text) and len(found[2]) < decimals
        return Decimal(found[1].replace(",", ".")) if found and not cut_short else None
