"""A moderator in a faction's place: seeing what it sees, and giving its orders."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.games.access import Moderator, Proxy, Request, action, query
from bot.games.cycle.holds import reconsider
from bot.games.cycle.review import progress
from bot.games.desk.nations import pick_seat
from bot.games.playing import information, kept_posts, orders, posting
from bot.games.playing.maps import map_names
from bot.games.playing.order_sheet import OrderSheet
from bot.games.shared import audit
from bot.messages import Message
from bot.render.orders import order_text
from bot.store.tables import Phase
from bot.text import PersonName, RichText
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.words import pick


def _proxy(moderator: Moderator, typed: str) -> Proxy:
    faction = pick_seat(moderator.campaign, typed)
    return Proxy(moderator.campaign, moderator.caller, moderator.member, faction)


def _pages(proxy: Proxy) -> dict[str, Callable[[], Request[Message]]]:
    rules = proxy.campaign.rules
    view = proxy.view
    own = {name: partial(information.status, name) for name in rules.pages(view)}
    maps = {f"map: {name}": partial(information.show_map, name) for name in map_names(rules, view)}
    others = {
        "orders": orders.show,
        "posts": lambda: kept_posts.reread(None),
        "report": lambda: information.report(None),
        "ledger": lambda: information.ledger(None),
    }
    return {**own, **others, **maps}


@query(Moderator)
def page_names(moderator: Moderator, typed: str) -> list[str]:
    return list(_pages(_proxy(moderator, typed)))


@action(Moderator)
def view(moderator: Moderator, typed: str, typed_page: str | None) -> Message:
    """Show a page as a faction sees it. It is an action, because a look at a faction's secrets belongs in the audit."""
    proxy = _proxy(moderator, typed)
    pages = _pages(proxy)
    name = pick(typed_page, {name: name for name in pages}, "page") if typed_page else next(iter(pages))
    audit.record(moderator.campaign, moderator.caller, f"Viewed {proxy.view.name}'s page “{name}”.")
    return _noted(pages[name]().run(proxy), f"As {proxy.view.name} sees it.")


@query(Moderator)
def order_names(moderator: Moderator, typed: str) -> list[str]:
    return orders.order_names().run(_proxy(moderator, typed))


@action(Moderator)
def order(moderator: Moderator, typed: str, text: str | None, cancel: str | None) -> Message:
    """Give or cancel a faction's orders, even in a held turn. The faction is told, and stays as ready as it was."""
    campaign = moderator.campaign
    proxy = _proxy(moderator, typed)
    before = OrderSheet.of(campaign, proxy.faction)
    was_ready = before.row.ready
    before.row.ready = False
    replies = []
    if cancel:
        replies.append(orders.cancel(cancel).run(proxy))
    if text:
        replies.append(posting.give(text).run(proxy))
    after = OrderSheet.of(campaign, proxy.faction)
    after.row.ready = was_ready
    changes = [f"cancelled {text}" for text in _only_in(before, after)]
    changes += [f"ordered {text}" for text in _only_in(after, before)]
    audit.record(campaign, moderator.caller, f"For {proxy.view.name}: {', '.join(changes) or 'no change'}.")
    note = f"For {proxy.view.name}."
    if changes and (team := campaign.seating.teams().get(proxy.faction)):
        lead = RichText(
            "{}, as moderator, has changed your orders.", PersonName(moderator.member.user_id, moderator.member.name)
        )
        page = Page("", lead, [Section("", [change[0].upper() + change[1:] for change in changes])])
        campaign.outbox.post_to(proxy.faction, Message(page, ping=[member.user_id for member in team]))
        note += " Its players are told."
    if campaign.game.phase is Phase.HELD:
        note += f" I have worked the held turn out again. {progress(reconsider(campaign))}"
    return _noted(replies[-1], note)


def _only_in(sheet: OrderSheet, other: OrderSheet) -> list[str]:
    """The words of the orders on one order sheet that the other lacks."""
    others = other.draft.orders
    texts = []
    for one in sheet.draft.orders:
        if one in others:
            others.remove(one)
        else:
            texts.append(order_text(one, sheet.draft))
    return texts


def _noted(message: Message, note: str) -> Message:
    """A player's reply with a note added, and without its buttons, which would act for whoever pressed them."""
    page = replace(message.page, sections=[*message.page.sections, Section("", [Line(note=note)])])
    return Message(page, files=message.files, picture=message.picture, preceded_by=message.preceded_by)
