"""All that a turn's result depends on. Preview, review and publication each work from this alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.games.campaign import Campaign
from bot.games.cycle import absence
from bot.games.cycle.cases import cases_of
from bot.games.cycle.post_review import rulings_on_posts
from bot.games.cycle.publication import Publication
from bot.games.playing.signed_orders import filed_orders
from bot.games.shared import history
from bot.games.shared.notices import notices_of
from bot.games.shared.turns import secrets_of
from bot.games.storage.positions import Position
from bot.maps.model import MapPicture
from bot.render.reports import Results
from rules.core.dice import Secrets
from rules.core.history.changes import Resolved, Verdict
from rules.core.history.resolve import with_computer_orders
from rules.core.model import FactionId
from rules.core.money import LedgerLine
from rules.core.orders import Filed
from rules.core.turns.events import Event
from rules.core.turns.rulings import Ruling


@dataclass(frozen=True, slots=True)
class TurnInputs:
    """A turn's orders, dice, verdicts and notices. If these are equal, so is its result."""

    game_id: int
    turn_id: int
    digest: str
    secrets: Secrets
    orders: Mapping[FactionId, Sequence[Filed]]
    players: Mapping[FactionId, Sequence[int]]
    human_seats: Sequence[FactionId]
    """The seats whose orders were up to people. The computer finishes the others'."""
    unaided: Sequence[FactionId]
    """The moderators' seats that the computer leaves alone."""
    silent: Sequence[FactionId]
    away: Sequence[FactionId]
    """The seats whose players are all away. They still get their reports."""
    verdicts: Mapping[str, Verdict]
    notices: Sequence[Event]
    posts: Sequence[Ruling]

    @classmethod
    def of(cls, campaign: Campaign) -> "TurnInputs":
        turn = campaign.rows.turn()
        sheets = campaign.rows.order_sheets()
        teams = campaign.seating.teams()
        return cls(
            game_id=campaign.game.id,
            turn_id=turn.id,
            digest=campaign.game.digest,
            secrets=secrets_of(turn),
            orders=filed_orders(campaign),
            players={faction: [member.user_id for member in team] for faction, team in teams.items()},
            human_seats=campaign.seating.human_factions(),
            unaided=campaign.seating.unaided_factions(),
            silent=absence.silent_factions(campaign),
            away=campaign.seating.away_factions(),
            verdicts={case.ruling.key: case.verdict for case in cases_of(campaign) if case.verdict},
            notices=notices_of(turn),
            posts=rulings_on_posts(campaign, sheets),
        )

    def work_out(self, position: Position) -> history.WorkedChange:
        """Have the computer finish its seats' orders, and resolve the turn."""
        rules = position.rules_sharing_views
        state = position.state
        computer = [faction for faction in state.seats if faction not in (*self.human_seats, *self.unaided)]
        orders = with_computer_orders(rules, state, position.load_orders(self.orders), computer, self.secrets)
        change = Resolved(
            orders={faction: [rules.filed(order) for order in orders[faction]] for faction in sorted(orders)},
            answers=dict(self.verdicts),
            silent=list(self.silent),
            notices=list(self.notices),
            posts=list(self.posts),
        )
        return history.work_out(change, position, self.secrets)

    def rulings(self, position: Position) -> Sequence[Ruling]:
        """What the turn would ask its moderators."""
        return self.work_out(position).record.rulings

    def publication(
        self,
        worked: history.WorkedChange,
        earlier_ledger: Sequence[LedgerLine],
        deadline: datetime | None,
        map_picture: MapPicture | None,
        update_pictures: Mapping[str, bytes],
    ) -> Publication:
        """The worked turn, ready to be written as messages.

        `earlier_ledger` is what edits have paid since the last turn.
        """
        after = worked.after
        results = Results(after.rules, after.state, worked.record).after(earlier_ledger)
        readers = {**self.players, **dict.fromkeys(self.away, ())}
        return Publication(
            results=results,
            after=after,
            players=readers,
            silent=self.silent,
            game_id=self.game_id,
            turn_id=self.turn_id,
            revealed=self.secrets.open,
            deadline=deadline,
            map_picture=map_picture,
            update_pictures=update_pictures,
        )
