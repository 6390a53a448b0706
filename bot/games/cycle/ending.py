"""The end of a game, by its rules or by its moderator."""

from bot.games import places
from bot.games.access import Moderator, action
from bot.games.campaign import Campaign
from bot.games.cycle import lapsing
from bot.games.shared.turns import advance
from bot.messages import Action, Button, File, Message, Press
from bot.schedule.turn_life import TurnLife
from bot.store.tables import Turn
from rules.core.wording.pages import Line, Page, Section


@action(Moderator)
def end(moderator: Moderator) -> Message:
    """End the game by a moderator's decision."""
    campaign = moderator.campaign
    campaign.require_running()
    moderator.confirm(
        f"End {campaign.game.name} for good? The open turn is dropped, and the sealed dice are published."
    )
    lapsing.drop_all(campaign)
    finish(campaign, "The moderator has ended the game.")
    return Message(Page("", f"{campaign.game.name} has ended."), links=[places.ANNOUNCEMENTS])


def standings(campaign: Campaign) -> list[Line]:
    state = campaign.state
    return [Line(one.score, f"{one.place}. {state.name_of(one.faction)}") for one in campaign.rules.standings(state)]


def finish(campaign: Campaign, reason: str) -> None:
    """End the game, and publish its standings and its dice secrets."""
    game = campaign.game
    advance(campaign, TurnLife.end)
    turns = campaign.session.rows(Turn, game_id=game.id)
    secrets = "".join(f"{turn.number}\t{turn.attempt}\t{turn.open_secret}\t{turn.sealed_secret}\n" for turn in turns)
    note = Line(
        note="The file has every turn's dice secrets, to check against the hashes that were posted. "
        "Anyone can now get the whole game with `/game export`, or read it with `/game atlas edition: everything`."
    )
    page = Page(f"{game.name} is over", reason, [Section("", standings(campaign)), Section("", [note])])
    file = File("secrets.txt", f"turn\tattempt\topen\tsealed\n{secrets}".encode())
    chronicle = Button("Read the chronicle", Press(Action.READ_CHRONICLE, game.id), "primary")
    campaign.outbox.post(places.ANNOUNCEMENTS, Message(page, [chronicle], [file]))
