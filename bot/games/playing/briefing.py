"""What a new player is told: on taking a seat, and when there are first orders to give."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from bot.games.access import Player, action
from bot.games.campaign import Campaign
from bot.games.playing.booking import Booking
from bot.games.playing.controls import panel_buttons
from bot.games.playing.receipts import receipt_for
from bot.games.storage.positions import Position
from bot.messages import Action, Button, Message, Press
from bot.render.orders import priced
from bot.store.tables import Member, Phase
from bot.text import code
from rules.core.dice import commitment
from rules.core.dice.stable_random import StableRandom
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import DraftEntry, Filed, Order
from rules.core.orders.forms import Blank, form_of, given_blanks, write_order
from rules.core.orders.slots import NewName, Text
from rules.core.wording.pages import Line, Page, Section

_FIRST_ORDERS = 3
_TRIES = 4
_LONGEST_ADVICE = 160  # characters


def briefing(campaign: Campaign, member: Member, faction: FactionId) -> Message:
    """Welcome a player to their faction's channel, and say what they can do now."""
    role = f" as its {member.team_role}" if member.team_role else ""
    lead = (
        f"You play {campaign.state.name_of(faction)}{role}. Only your faction and the moderators can read this channel."
    )
    title = f"Welcome to {campaign.game.name}"
    game_id = campaign.game.id
    if campaign.game.phase in (Phase.LOCKED, Phase.HELD):
        waiting = Section("", ["This turn's orders are closed. I will call you here when the next turn opens."])
        return Message(Page(title, lead, [waiting]), ping=[member.user_id])
    if campaign.game.phase is not Phase.LOBBY:
        section, buttons = first_orders(campaign.position, faction, game_id)
        return Message(Page(title, lead, [section]), buttons, ping=[member.user_id])
    kinds = campaign.rules.order_kinds(campaign.state.house)
    early = [Line(kind.help(), note=code(kind.example)) for kind in kinds if kind.before_start]
    waiting = Section("", ["I will call you here when the game starts."])
    return Message(Page(title, lead, [waiting, Section("Until then, if you wish", early)]), ping=[member.user_id])


def _advice(position: Position, faction: FactionId) -> list[DraftEntry]:
    """What the computer would order that is quick to explain: one of each kind, spending first, then the usual.

    They can be given in any order, and all together.
    """
    rules = position.rules
    ideas: list[Order] = []
    for attempt in range(_TRIES):
        plan = rules.draft(position.view(faction))
        random = StableRandom(attempt)
        rules.play(plan, random)
        rules.propose(plan, random)
        for order in plan.orders:
            if order not in ideas and not _has_prose(order):
                ideas.append(order)
    first_of_each_kind = list({order.kind: order for order in reversed(ideas)}.values())
    chosen = rules.draft(position.view(faction))
    alone = [chosen.with_orders([order]).entries[0] for order in ideas]
    plain = [entry for entry in alone if entry.quote and len(entry.quote.meaning) <= _LONGEST_ADVICE]
    uses = Counter(order.kind for order in ideas)
    advice: list[DraftEntry] = []
    plain.sort(key=lambda one: (one.order not in first_of_each_kind, not _spends(one), -uses[one.order.kind]))
    for entry in plain:
        if len(advice) < _FIRST_ORDERS and chosen.try_add(entry.order):
            advice.append(entry)
    return advice


def _spends(entry: DraftEntry) -> bool:
    return entry.quote is not None and any(amount > 0 for amount in entry.quote.cost.values())


def _has_prose(order: Order) -> bool:
    """Whether it has a story, a plan or a new place's name, which are for the player to write."""
    return any(_is_written(blank) for blank in given_blanks(order))


def _is_written(blank: Blank) -> bool:
    return isinstance(blank.slot, Text) or (isinstance(blank.slot, NewName) and blank.required)


def _orders_in_own_words(position: Position) -> list[Line]:
    """The game's own orders that no button can give, each with an example."""
    kinds = [kind for kind in position.rules.own_orders(position.state.house) if not kind.before_start]
    kinds = [kind for kind in kinds if not kind.gives_way]
    written = [kind for kind in kinds if any(one.required and _is_written(one) for one in form_of(kind).blanks)]
    return [Line(kind.help(), note=code(kind.example)) for kind in written]


def _keys(order: Order) -> Iterator[str]:
    """The key of an order's button, and then the keys that it had before its kind gained any field that it omits."""
    fields = order.model_dump(mode="json")
    optional = fields.keys() - order.model_dump(exclude_defaults=True).keys()
    for size in range(len(optional) + 1):
        for newer in combinations(optional, size):
            then = Filed(kind=order.kind, fields={name: fields[name] for name in fields if name not in newer})
            yield commitment(f'{{"kind":"{then.kind}","fields":{then.fields_json}}}')[:12]


def first_orders(position: Position, faction: FactionId, game_id: int) -> tuple[Section, list[Button]]:
    """Three sensible orders, a button for each, and the panel's buttons."""
    draft = position.rules.draft(position.view(faction))
    advice = _advice(position, faction)
    own_words = _orders_in_own_words(position)[: _FIRST_ORDERS - len({entry.order.kind for entry in advice})]
    if not advice:
        kinds = position.rules.order_kinds(position.state.house)
        example = code(next(kind.example for kind in kinds if not kind.before_start))
        lines = own_words or [Line(f"For example, {example}.")]
        return Section("To begin, tap Add order or use `/order add`", lines), panel_buttons(game_id)
    lines = [*own_words, *(Line(priced(entry.quote)) for entry in advice if entry.quote)]
    buttons = [
        Button(write_order(one.order, draft), Press(Action.TAKE_ADVICE, game_id, next(_keys(one.order))))
        for one in advice
    ]
    heading = "Good first orders" if own_words else "Good first orders, each with a button below"
    return Section(heading, lines), [*buttons, *panel_buttons(game_id)]


@action(Player)
def take_advice(player: Player, key: str) -> Message:
    """Give the order that one of the briefing's buttons stands for."""
    booking = Booking.open(player)
    order = next(
        (one.order for one in _advice(player.campaign.position, player.faction) if key in _keys(one.order)), None
    )
    if order is None:
        raise Refused("That advice is out of date. Tap Add order to see what you can do now.")
    if order in booking.sheet.draft.orders:
        raise Refused("You have already given that order. Tap My orders to see them all.")
    booking.add(order)
    booking.save()
    return receipt_for(booking)
