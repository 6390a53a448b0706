"""Keeping people in the seats that they took since the turn that a rollback returns to."""

from collections.abc import Sequence

from bot.games import places
from bot.games.campaign import Campaign
from bot.games.shared import applications, history
from bot.games.storage.positions import Position
from bot.store.tables import DiscordPlace, Outgoing
from rules.core.contract.nation_changes import Birth
from rules.core.errors import Refused
from rules.core.history.changes import Amended, TakenOver
from rules.core.history.edits import apply_edits
from rules.core.model import FactionId
from rules.core.wording.words import slug

Seatings = dict[FactionId, Amended | TakenOver]
"""For each such faction, the change that makes it a seat again."""


def seatings_since(campaign: Campaign, earlier: Position, edits: Sequence[Amended]) -> Seatings:
    """Find the seats that people have taken since an earlier state.

    It refuses if one cannot be made again. `edits` are those that the rollback undoes.
    """
    state = earlier.state
    joining = campaign.rules.late_joining
    births = {}
    for change in edits:
        for edit in change.edits:
            if isinstance(birth := edit.nation_change, Birth):
                births[slug(birth.name)] = Amended(edits=[edit], reason=change.reason)
    players = {member.faction: member for member in campaign.rows.members()}
    seatings: Seatings = {}
    for faction in campaign.state.factions:
        was_a_seat = faction in state.factions and state.factions[faction].seat
        if was_a_seat or faction not in players:
            continue
        problem = f"{players[faction].name} plays {campaign.state.name_of(faction)}, which could not be"
        cure = "Move them to another seat first, with `/game assign`, or `/game unseat` them."
        if faction in births:
            try:
                state = apply_edits(campaign.rules, state, births[faction].edits).state
            except Refused as refusal:
                raise Refused(f"{problem} made before turn {state.turn}. {refusal} {cure}") from None
            seatings[faction] = births[faction]
        elif joining and faction in joining.candidates(state):
            seatings[faction] = TakenOver(faction=faction)
        else:
            raise Refused(f"{problem} played before turn {state.turn}. {cure}")
    return seatings


def restore_seats(campaign: Campaign, seatings: Seatings) -> None:
    """Make those seats again, once the game is back in the earlier turn.

    Any other seat that has been added since goes.
    """
    turn = campaign.rows.turn()
    for faction, change in seatings.items():
        history.apply_change(campaign, change)
        # The held turn keeps its orders, so the computer gives none for a nation that was not there.
        if isinstance(change, Amended) and turn.human_seats is not None:
            turn.human_seats = sorted({*turn.human_seats, faction})
    factions = campaign.state.factions
    for faction, seat in campaign.rows.seats().items():
        if faction not in factions:
            campaign.session.delete(seat)
            _leave_nothing_to_a_namesake(campaign, faction)
    for conference in campaign.rows.conferences():
        conference.factions = [faction for faction in conference.factions if faction in factions]


def _leave_nothing_to_a_namesake(campaign: Campaign, faction: FactionId) -> None:
    """Set an undone faction's channel, mail and flag aside. A later nation of the same name has the same id."""
    session = campaign.session
    game_id = campaign.game.id
    built = campaign.rows.places()
    for key in (places.channel_of(faction), places.role_of(faction)):
        if place := built.get(key):
            session.delete(place)
            session.add(
                DiscordPlace(game_id=game_id, key=places.set_aside(place.discord_id), discord_id=place.discord_id)
            )
    for waiting in session.rows(Outgoing, game_id=game_id, place=places.channel_of(faction)):
        session.delete(waiting)
    if application := applications.founding_application(campaign, faction):
        application.flag = ""
        application.picture = b""
