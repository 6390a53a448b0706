"""`/order form`: any order, built with menus. Each step reads the orders afresh, so what it offers is legal now."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from bot.games.access import Player, Request, action, query
from bot.games.playing import posting
from bot.games.playing.booking import Booking
from bot.games.playing.order_access import open_sheet
from bot.games.playing.receipts import receipt_for
from bot.games.replies.screens import OPTIONS_A_MENU, Menu, Prompt, Screen, Tap
from bot.messages import Message
from bot.render.orders import bare_verb, gist, heading_of, order_text, price_tag, priced
from bot.text import code
from rules.core.errors import Refused
from rules.core.money import show_purse
from rules.core.orders import Draft, Order
from rules.core.orders.forms import Blank, form_of
from rules.core.orders.slots import Name, Number, Several, Text
from rules.core.reading.guidance import Guide, Option, Prospect, Values, is_counted
from rules.core.reading.values import build_order, read_value
from rules.core.state import SETUP_TURN
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import indefinite

_MOST_MENUS = 4
_SMALLEST_GROUPS = 3
"""On average, for each to have a menu of its own."""


def _label(kind: type[Order]) -> str:
    verb = bare_verb(kind)
    return verb[:1].upper() + verb[1:]


def money_left(draft: Draft[Any]) -> str:
    return f"You have {show_purse(draft.left)} left." if draft.left else ""


def _menus(title: str, taps: Sequence[Tap]) -> list[Menu]:
    pieces = [taps[start : start + OPTIONS_A_MENU] for start in range(0, len(taps), OPTIONS_A_MENU)]
    return [
        Menu(f"{title} ({at} of {len(pieces)})" if len(pieces) > 1 else title, one) for at, one in enumerate(pieces, 1)
    ]


def _paged(menus: list[Menu], page: int, turn_to: Request[Message]) -> tuple[list[Menu], list[Tap]]:
    """One screen of the menus, and the button for the next. After the last screen comes the first."""
    if len(menus) <= _MOST_MENUS:
        return menus, []
    start = page % ceil(len(menus) / _MOST_MENUS) * _MOST_MENUS
    return menus[start : start + _MOST_MENUS], [Tap("More…", turn_to)]


@query(Player)
def choose_kind(player: Player, page: int = 0, *, possible: bool = True) -> Message:
    """List the kinds of order that are `possible` now, or those that are not."""
    draft = open_sheet(player).draft
    setting_up = player.view.turn == SETUP_TURN
    kinds = [kind for kind in player.campaign.rules.order_kinds(player.view.house) if kind.before_start == setting_up]
    if not kinds:
        raise Refused("There is nothing to order until the game starts.")
    prospects = {kind: Guide(kind, draft).prospect({}) for kind in kinds}
    groups: dict[str, list[Tap]] = {}
    for kind, prospect in prospects.items():
        is_possible = not prospect.obstacle
        if is_possible == possible:
            hint = prospect.obstacle or _hint(kind, prospect)
            groups.setdefault(heading_of(kind), []).append(Tap(_label(kind), step(kind, {}), hint))
    every_menu = [menu for heading, taps in groups.items() for menu in _menus(heading, taps)]
    menus, more = _paged(every_menu, page, choose_kind(page + 1, possible=possible))
    if not possible:
        return Screen(Page("Not possible now", "Each says why."), menus=menus, taps=[*more, Tap("Back", choose_kind())])
    if any(one.obstacle for one in prospects.values()):
        more.append(Tap("Not possible now", choose_kind(possible=False)))
    return Screen(Page("Choose an order", money_left(draft)), menus=menus, taps=more)


def _hint(kind: type[Order], prospect: Prospect) -> str:
    """A kind's first sentence of help, and its price unless that is the player's to choose."""
    required = [blank.slot for blank in form_of(kind).blanks if blank.required]
    tag = price_tag(prospect.quote) if prospect.quote and not any(isinstance(slot, Number) for slot in required) else ""
    if not tag:
        return gist(kind)
    return f"About {tag} · {gist(kind)}" if required else f"{tag} · {gist(kind)}"


@query(Player, turn_bound=True)
def step(
    player: Player,
    kind: type[Order],
    values: Values,
    blank: Blank | None = None,
    page: int = 0,
    lead: Values | None = None,
) -> Message:
    """Ask for `blank`, or for the next one that is needed; with none left, show the order for approval."""
    guide = Guide(kind, open_sheet(player).draft, lead)
    return _screen(guide, values, blank, page)


@query(Player, turn_bound=True)
def typed_value(player: Player, kind: type[Order], values: Values, blank: Blank, typed: str) -> Message:
    """Fill a blank with what was typed, and go on."""
    guide = Guide(kind, open_sheet(player).draft)
    value = read_value(typed, blank.slot, guide.draft)
    return _screen(guide, {**values, blank.name: value}, None, 0)


@query(Player, turn_bound=True)
def how_many(player: Player, kind: type[Order], values: Values, blank: Blank, name: Any, lead: Values) -> Message:
    """Ask for the number that goes with a name, as in `3 riders`."""
    guide = Guide(kind, open_sheet(player).draft, lead)
    options = guide.options(values, blank)
    taps = [_pick(guide, values, blank, option) for option in options if _counted_name(option, blank) == name]
    label = (blank.slot.choices(guide.draft) or {}).get(name, str(name))
    is_adding = isinstance(blank.slot, Several) and blank.name in values
    earlier = f"{blank.slot.write(values[blank.name], guide.draft)}, " if is_adding else ""
    prompt = Prompt(label, "Number", lambda typed: typed_value(kind, values, blank, f"{earlier}{typed} {label}"))
    ways = [Tap("Type it", prompt, style="primary"), Tap("Back", step(kind, values, blank, lead=lead))]
    notes = [*_chosen(guide, values), Line(note=money_left(guide.draft))]
    return Screen(
        Page(_label(kind), kind.help(), [Section("", notes)]), menus=_menus("Choose how many", taps), taps=ways
    )


def _screen(guide: Guide, values: Values, blank: Blank | None, page: int) -> Screen:
    if not values and blank is None and (obstacle := guide.prospect(values).obstacle):
        return _not_possible(guide, obstacle)
    blank = blank or guide.next_blank(values)
    return _review(guide, values) if blank is None else _question(guide, values, blank, page)


def _not_possible(guide: Guide, obstacle: str) -> Screen:
    """Say why the menus found no such order. Their search is bounded, so the order can still be typed."""
    kind = guide.kind
    prompt = Prompt(_label(kind), "Your order", posting.give, long=True, filled=kind.example)
    taps = [Tap("Choose another order", choose_kind(), style="primary"), Tap("Type this order", prompt)]
    return Screen(Page(_label(kind), kind.help(), [Section("", [f"⚠️ {obstacle}"])]), taps=taps)


def _prompt(guide: Guide, values: Values, blank: Blank) -> Prompt:
    kind = guide.kind
    long = isinstance(blank.slot, Text)
    filled = blank.slot.write(values[blank.name], guide.draft) if blank.name in values else ""
    noun = blank.slot.noun[:1].upper() + blank.slot.noun[1:]
    return Prompt(_label(kind), noun, lambda typed: typed_value(kind, values, blank, typed), long, filled)


def _chosen(guide: Guide, values: Values) -> list[Line]:
    blanks = (blank for blank in guide.blanks if blank.name in values)
    return [
        Line(blank.slot.write(values[blank.name], guide.draft)[:200], blank.slot.noun.capitalize()) for blank in blanks
    ]


def _ways_back(guide: Guide, values: Values, asked: Blank | None) -> list[Tap]:
    """The buttons for one step back, and back to the list of orders."""
    if asked is not None and asked != guide.next_blank(values):
        back = step(guide.kind, values)
    elif values:
        *earlier, last = values
        blank = next(blank for blank in guide.blanks if blank.name == last)
        back = step(guide.kind, {name: values[name] for name in earlier}, blank, lead=values)
    else:
        return [Tap("Back", choose_kind())]
    return [Tap("Back", back), Tap("Choose another order", choose_kind())]


def _question(guide: Guide, values: Values, blank: Blank, page: int) -> Screen:
    kind = guide.kind
    noun = blank.slot.noun
    options = guide.options(values, blank)
    every_menu = _option_menus(guide, values, blank, options)
    menus, taps = _paged(every_menu, page, step(kind, values, blank, page + 1, guide.lead))
    notes = _chosen(guide, values)
    if not options:
        obstacle = guide.prospect(values).obstacle
        notes.append(Line(f"⚠️ {obstacle}" if obstacle else f"For example: {code(kind.example)}"))
    notes.append(Line(note=money_left(guide.draft)))
    is_all_on_one_menu = (
        isinstance(blank.slot, Name) and len(every_menu) == 1 and len(options) == len(guide.samples(blank))
    )
    if not is_all_on_one_menu:
        taps.insert(
            0, Tap("Type it" if options else f"Type the {noun}", _prompt(guide, values, blank), style="primary")
        )
    taps += _ways_back(guide, values, blank)
    return Screen(Page(_label(kind), kind.help(), [Section("", notes)]), menus=menus, taps=taps)


def _option_menus(guide: Guide, values: Values, blank: Blank, options: Sequence[Option]) -> list[Menu]:
    """The menus of a blank's options.

    Amounts go from small to large. Names that fall into large groups, such as each nation's cities, go by group.
    """
    title = f"Choose {indefinite(blank.slot.noun)}"
    if is_counted(blank.slot):
        return _menus(title, _counted_names(guide, values, blank, options))
    if isinstance(blank.slot, Number):
        options = sorted(options, key=lambda option: option.value)
    groups: dict[str, list[Tap]] = {}
    for option in options:
        about = blank.slot.describe(option.value, guide.draft)
        groups.setdefault(about, []).append(_pick(guide, values, blank, option))
    if len(groups) > 1 and all(groups) and len(options) >= _SMALLEST_GROUPS * len(groups):
        return [menu for about, taps in groups.items() for menu in _menus(about, taps)]
    return _menus(title, [_pick(guide, values, blank, option) for option in options])


def _pick(guide: Guide, values: Values, blank: Blank, option: Option) -> Tap:
    chosen = {**values, blank.name: option.value}
    then = step(guide.kind, chosen, lead=option.prospect.ending)
    return Tap(option.label, then, describe_option(guide, values, blank, option))


def describe_option(guide: Guide, values: Values, blank: Blank, option: Option) -> str:
    """What a choice is, and what the order then comes to or, if more is to be chosen, might come to."""
    about = blank.slot.describe(option.value, guide.draft)
    quote = option.prospect.quote
    if quote is None:
        return about
    if option.prospect.ending.keys() == {*values, blank.name}:
        return " · ".join(filter(None, (price_tag(quote), about, quote.warning or quote.meaning)))
    return about or f"For example: {quote.meaning}"


def _counted_name(option: Option, blank: Blank) -> Any:
    _, name = option.value[-1] if isinstance(blank.slot, Several) else option.value
    return name


def _counted_names(guide: Guide, values: Values, blank: Blank, options: Sequence[Option]) -> list[Tap]:
    """The names of which some number will do, each described by the smallest."""
    smallest: dict[Any, Option] = {}
    for option in options:
        smallest.setdefault(_counted_name(option, blank), option)
    return [
        Tap(
            label,
            how_many(guide.kind, values, blank, name, smallest[name].prospect.ending),
            describe_option(guide, values, blank, smallest[name]),
        )
        for name, label in (blank.slot.choices(guide.draft) or {}).items()
        if name in smallest
    ]


def _review(guide: Guide, values: Values) -> Screen:
    """Show the finished order and its price, with the ways to give or change it."""
    kind = guide.kind
    giving = []
    try:
        quote = guide.quote(values)
    except Refused as refusal:
        lines = [*_chosen(guide, values), Line(f"⚠️ {refusal}")]
        blanks: Sequence[Blank] = guide.blanks
    else:
        warning = f"⚠️ {quote.warning}" if quote.warning else ""
        lines = [Line(order_text(build_order(kind, values), guide.draft)), Line(priced(quote)), Line(warning)]
        giving.append(Tap("Give this order", give(kind, values, standing=False), style="success"))
        if kind.repeatable():
            giving.append(Tap("Give it every turn", give(kind, values, standing=True)))
        blanks = [blank for blank in guide.blanks if blank.name in values or guide.can_fill(values, blank)]
    changes = [tap for blank in blanks for tap in _ways_to_change(guide, values, blank)]
    page = Page(_label(kind), "", [Section("", [*lines, Line(note=money_left(guide.draft))])])
    return Screen(page, menus=_menus("Change something", changes)[:1], taps=[*giving, *_ways_back(guide, values, None)])


def _ways_to_change(guide: Guide, values: Values, blank: Blank) -> list[Tap]:
    noun = blank.slot.noun
    prompt = _prompt(guide, values, blank)
    if blank.slot.choices(guide.draft) == {}:
        return []
    menu = step(guide.kind, values, blank, lead=values)
    asking = menu if guide.samples(blank) else prompt
    if blank.name not in values:
        needs_no_article = noun.startswith("“") or (isinstance(blank.slot, Several | Text) and noun.endswith("s"))
        return [Tap(f"Add {noun if needs_no_article else indefinite(noun)}", asking)]
    if isinstance(blank.slot, Several):
        adding = [Tap(f"Add to the {noun}", menu)] if guide.can_fill(values, blank) else []
        return [*adding, Tap(f"Edit the {noun}", prompt, prompt.filled)]
    return [Tap(f"Change the {noun}", asking, prompt.filled)]


@action(Player)
def give(player: Player, kind: type[Order], values: Values, *, standing: bool) -> Message:
    booking = Booking.open(player)
    booking.add(build_order(kind, values), standing=standing)
    booking.save()
    return receipt_for(booking)
