"""A moderator founding, splitting, merging, renaming and retiring nations."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from bot.games import places
from bot.games.access import Moderator, Person, action
from bot.games.campaign import Campaign
from bot.games.desk import edit_news, editing
from bot.games.people import seating
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.saving import save_order_sheet
from bot.messages import Message, join_button
from bot.store.tables import RunBy
from rules.core.contract.edit import Edit
from rules.core.contract.nation_changes import Birth, Founding, Merger, Renaming, Retirement, Split
from rules.core.contract.nations import NationRules
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.errors import Refused
from rules.core.history.nation_words import read_starting_stats
from rules.core.maps.colours import read_colour
from rules.core.model import FactionId
from rules.core.wording.pages import Page, Section
from rules.core.wording.prose import count, sentence
from rules.core.wording.words import pick, slug


@dataclass(frozen=True, slots=True)
class NewNation:
    """A nation to be founded, as it was typed."""

    name: str
    places: str = ""
    colour: str = ""
    stats: str = ""
    player: Person | None = None
    run_by: RunBy = RunBy.PLAYERS

    def birth(self) -> Birth:
        if self.player and self.run_by is not RunBy.PLAYERS:
            raise Refused("A faction that the moderators run has no player. Leave out `player` or `run_by`.")
        return Birth(
            name=self.name,
            places=self.places,
            colour=read_colour(self.colour) if self.colour else None,
            stats=read_starting_stats(self.stats),
            for_moderators=self.run_by is not RunBy.PLAYERS,
        )


def nation_rules(rules: AnyRuleSet) -> NationRules[Any]:
    """The rules for nations that come and go. It refuses a game that has none."""
    if rules.nations is None:
        raise Refused(f"{rules.title} has a fixed set of factions. `/game join` takes a free one.")
    return rules.nations


def pick_seat(campaign: Campaign, typed: str) -> FactionId:
    return pick(typed, campaign.seating.names(), "faction")


@action(Moderator)
def add(moderator: Moderator, nation: NewNation) -> Message:
    return found(moderator, nation)


def found(moderator: Moderator, nation: NewNation, size: int | None = None) -> Message:
    """Found a nation, and seat its player if it has one."""
    nation_rules(moderator.campaign.rules)
    edit = Edit.of_nations(Founding(**dict(nation.birth()), size=size))
    return _give_birth(moderator, nation, editing.prepare(moderator.campaign, [edit], "A nation is founded."))


@action(Moderator)
def split(moderator: Moderator, typed: str, nation: NewNation, share: float | None) -> Message:
    campaign = moderator.campaign
    nation_rules(campaign.rules)
    percent = None if share is None else Decimal(str(share))
    edit = Edit.of_nations(Split(**dict(nation.birth()), parent=pick_seat(campaign, typed), share=percent))
    prepared = editing.prepare(campaign, [edit], f"{nation.name} has broken away.")
    moderator.confirm("Make this split?", _preview(prepared))
    return _give_birth(moderator, nation, prepared)


def _give_birth(moderator: Moderator, nation: NewNation, prepared: editing.PreparedEdits) -> Message:
    campaign = moderator.campaign
    [faction] = prepared.worked.after.state.factions.keys() - campaign.state.factions.keys()
    reply = _put_in_force(moderator, prepared)
    name = campaign.state.name_of(faction)
    campaign.rows.seats()[faction].run_by = nation.run_by
    if nation.player:
        seated = seating.give_seat(moderator, faction, nation.player)
        return replace(reply, page=replace(reply.page, lead=seated.page.lead), links=seated.links)
    if nation.run_by is not RunBy.PLAYERS:
        return replace(reply, page=replace(reply.page, lead=f"You run {name}, with `/mod order` and `/mod say`."))
    vacancy = f"The computer plays {name} until somebody joins it."
    campaign.outbox.post(places.TALK, Message(Page("", vacancy), [join_button(campaign.game.id)]))
    return replace(reply, page=replace(reply.page, lead=vacancy))


@action(Moderator)
def merge(moderator: Moderator, typed: str, typed_heir: str) -> Message:
    campaign = moderator.campaign
    nation_rules(campaign.rules)
    merger = Merger(absorbed=pick_seat(campaign, typed), heir=pick_seat(campaign, typed_heir))
    reason = f"{campaign.state.name_of(merger.absorbed)} has become part of {campaign.state.name_of(merger.heir)}."
    return _take_out(moderator, merger.absorbed, Edit.of_nations(merger), reason, "Make this merger?")


@action(Moderator)
def retire(moderator: Moderator, typed: str) -> Message:
    campaign = moderator.campaign
    faction = pick_seat(campaign, typed)
    name = campaign.state.name_of(faction)
    edit = Edit(path=f"factions.{faction}.active", value="no")
    if campaign.rules.nations:
        edit = Edit.of_nations(Retirement(faction=faction))
    return _take_out(moderator, faction, edit, f"{name} is out of the game.", f"Retire {name}?")


def _take_out(moderator: Moderator, faction: FactionId, edit: Edit, reason: str, question: str) -> Message:
    """Take a faction out of the game by an edit, once the moderator has confirmed what that costs."""
    campaign = moderator.campaign
    losses = []
    sheet = OrderSheet.of(campaign, faction)
    if sheet.signed_orders:
        losses.append(f"That cancels its {count(len(sheet.signed_orders), 'order')} for this turn.")
        sheet.remove(range(len(sheet.signed_orders)))
        save_order_sheet(sheet)
    if team := campaign.seating.teams().get(faction):
        losses.append(f"It has {count(len(team), 'player')}, who can then take another seat.")
    prepared = editing.prepare(campaign, [edit], reason)
    moderator.confirm(question, _preview(prepared, *losses))
    return _put_in_force(moderator, prepared, reason)


@action(Moderator)
def rename(moderator: Moderator, typed: str, typed_name: str) -> Message:
    campaign = moderator.campaign
    faction = pick_seat(campaign, typed)
    name = " ".join(typed_name.split())
    if not slug(name):
        raise Refused("A faction's name needs a letter or a digit.")
    if name == (old_name := campaign.state.name_of(faction)):
        raise Refused(f"That is what {name} is called already.")
    edit = Edit(path=f"factions.{faction}.name", value=name)
    if campaign.rules.nations:
        edit = Edit.of_nations(Renaming(faction=faction, name=name))
    news = f"{old_name} is now called {name}."
    return _put_in_force(moderator, editing.prepare(campaign, [edit], news), news)


def _account(prepared: editing.PreparedEdits) -> list[str]:
    return [sentence(line) for text in edit_news.account(prepared.worked.record) for line in text.splitlines()]


def _preview(prepared: editing.PreparedEdits, *more: str) -> Message:
    return Message(Page("", "", [Section("", [*_account(prepared), *more])]))


def _put_in_force(moderator: Moderator, prepared: editing.PreparedEdits, news: str = "") -> Message:
    """Make a change of nations, and tell everyone the `news`.

    A rule set with `nations` writes its own news. In one that hides its factions, there is none.
    """
    rules = moderator.campaign.rules
    account = _account(prepared)
    public = [news] if news and not (rules.nations or rules.hides_factions) else []
    notes = editing.put_in_force(moderator, prepared, " ".join(account), news=public)
    return Message(Page("", "", [Section("", account), notes]))
