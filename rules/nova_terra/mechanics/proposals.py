"""The treaties that a nation can propose: what each needs, costs and does."""

from decimal import Decimal
from typing import Annotated, ClassVar

from pydantic import Field

from rules.core.arithmetic import rounded
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Proposal, Quote
from rules.core.orders.responses import Accept
from rules.core.orders.slots import Number
from rules.core.wording.prose import count, indefinite, percent
from rules.nova_terra.accounts import economy, trade_rate
from rules.nova_terra.blanks import OtherNation
from rules.nova_terra.house import DOLLARS, NovaHouse, dollars, share
from rules.nova_terra.mechanics.culture import chance
from rules.nova_terra.plan import Plan
from rules.nova_terra.state import Pact, Partnership, Relation, Trade, World
from rules.nova_terra.terms import Matter
from rules.nova_terra.view import NovaDraft, NovaView

_NEEDS_EMBASSY = "That needs formal relations first: `propose embassy`."


class Treaty(Proposal):
    """A proposed treaty.

    Both sides consent, then all their culture dice must pass together. Fees fall due only if they do.
    """

    matter: ClassVar[Matter]
    extra_words = (
        "agreement treaty deal ambassador offer sign negotiate establish form seek request ask envoy build create"
    )

    to: OtherNation

    def obstacle(self, relation: Relation, turn: int) -> str:
        """Why the two cannot make this treaty now, if they cannot."""
        raise NotImplementedError

    def fee(self, house: NovaHouse, relation: Relation, own: Decimal, other: Decimal, *, proposing: bool) -> Decimal:
        """What one side pays on signing, given both economies."""
        return Decimal(0)

    def effect(self, view: NovaView, other: FactionId, *, proposing: bool) -> str:
        """What the treaty would do for this side, in a sentence for its quote."""
        return ""

    def sign(self, world: World, proposer: FactionId, relation: Relation) -> None:
        """Put the treaty into force."""
        raise NotImplementedError

    def check(self, draft: NovaDraft) -> Quote:
        opening = f"Propose {self.described} to {draft.view.others[self.to]}."
        return self._quote(draft, self.to, opening, proposing=True)

    def terms(self, draft: NovaDraft, proposer: FactionId) -> Quote:
        return self._quote(
            draft, proposer, f"Agree to {self.described} with {draft.view.others[proposer]}.", proposing=False
        )

    def add_to(self, plan: Plan, quote: Quote) -> None:
        plan.proposals.add(self)

    def mirror(self, proposer: FactionId) -> Proposal:
        return self.model_copy(update={"to": proposer})

    @property
    def described(self) -> str:
        return indefinite(self.subject)

    def odds(self, view: NovaView, other: FactionId) -> Decimal:
        """The chance in percent that all the culture dice pass, without propaganda."""
        return chance(self.matter, view.nation.culture, view.foreign[other].culture)

    def _already_budgeted(self, draft: NovaDraft, other: FactionId) -> bool:
        """Whether an earlier order already proposes or accepts this very treaty."""
        mirror = self.mirror(other)
        if mirror in draft.projected(Plan).proposals:
            return True
        same = {one.key for one in draft.offers if one.proposer == other and one.proposal.mirror(other) == mirror}
        return bool(same) and any(order.offer in same for order in draft.earlier(Accept))

    def _quote(self, draft: NovaDraft, other: FactionId, opening: str, *, proposing: bool) -> Quote:
        view = draft.view
        relation = view.relation(other)
        entry = view.foreign[other]
        if obstacle := self.obstacle(relation, view.turn):
            raise Refused(obstacle)
        if entry.npc and entry.patron not in (None, view.faction) and self.matter is Matter.PARTNERSHIP:
            raise Refused(f"{view.others[other]} is already another nation's puppet.")
        fee = self.fee(view.house, relation, view.economy, entry.economy, proposing=proposing)
        if self._already_budgeted(draft, other):
            return Quote(f"{opening} You have both asked for it, so it is tried and paid for only once.")
        odds = rounded(self.odds(view, other))
        dice = ""
        if odds < 100:
            condition = ", and you pay only if it is signed" if fee else ""
            dice = f"The dice give it {percent(odds)}{condition}."
        in_instalments = self.matter is Matter.TRADE and fee > draft.left[DOLLARS]
        return Quote(
            " ".join(filter(None, (opening, self.effect(view, other, proposing=proposing), dice))),
            {DOLLARS: fee} if fee else {},
            "What you cannot pay now comes out of later turns, and trade waits for it." if in_instalments else "",
            on_credit=in_instalments,
        )


class ProposeEmbassy(Treaty):
    """Open formal relations, which every other treaty needs, or resume suspended ones. Both roll Chauvinism."""

    kind = "embassy"
    form = "propose embassy to {to}"
    verbs = ("embassy", "ambassador", "formal relations", "diplomatic relations", "resume relations")
    example = "propose embassy to Corvane"
    subject = "embassy"
    matter = Matter.EMBASSY

    def obstacle(self, relation: Relation, turn: int) -> str:
        if relation.war:
            return "Make peace first."
        return "You already have formal relations." if relation.formal else ""

    def fee(self, house: NovaHouse, relation: Relation, own: Decimal, other: Decimal, *, proposing: bool) -> Decimal:
        return house.embassy_price if proposing and not relation.embassy else Decimal(0)

    def sign(self, world: World, proposer: FactionId, relation: Relation) -> None:
        relation.embassy = True
        relation.suspended = False


class ProposePact(Treaty):
    """Promise not to attack each other, for a term or until broken. Both must pass Chauvinism and fail Militarism."""

    kind = "pact"
    form = "propose pact to {to} [for {turns}]"
    verbs = ("pact", "non aggression", "nonaggression", "nap")
    example = "propose pact to Corvane for 9 turns"
    subject = "non-aggression pact"
    matter = Matter.PACT

    turns: Annotated[int | None, Number("term", "{} turns"), Field(gt=0)] = None

    def obstacle(self, relation: Relation, turn: int) -> str:
        if not relation.formal:
            return _NEEDS_EMBASSY
        return "You already have a pact." if relation.pact else ""

    def effect(self, view: NovaView, other: FactionId, *, proposing: bool) -> str:
        return f"It lasts {count(self.turns, 'turn')}." if self.turns else ""

    def sign(self, world: World, proposer: FactionId, relation: Relation) -> None:
        relation.pact = Pact(last_turn=world.turn + self.turns if self.turns else None)


class ProposeTrade(Treaty):
    """Add a share of each other's output to your taxable economies, or lift an embargo. Both roll Chauvinism."""

    kind = "trade"
    form = "propose trade to {to}"
    verbs = ("trade", "lift embargo", "end embargo")
    example = "propose trade to Corvane"
    subject = "trade agreement"
    matter = Matter.TRADE

    def obstacle(self, relation: Relation, turn: int) -> str:
        if not relation.formal:
            return _NEEDS_EMBASSY
        return "You already have a trade agreement." if relation.trade and not relation.trade.embargoed else ""

    def fee(self, house: NovaHouse, relation: Relation, own: Decimal, other: Decimal, *, proposing: bool) -> Decimal:
        return Decimal(0) if relation.trade else share(house.trade_fee, own)

    def effect(self, view: NovaView, other: FactionId, *, proposing: bool) -> str:
        value = share(trade_rate(view.nation, view.house), view.foreign[other].trade_base)
        return (
            f"It adds {dollars(value)} to your economy, worth {dollars(share(view.nation.tax, value))} of tax a turn."
        )

    def sign(self, world: World, proposer: FactionId, relation: Relation) -> None:
        if relation.trade:
            relation.trade.embargoed = False
            relation.trade.first_turn = None if relation.trade.owed else world.house.next_new_year(world.turn)
            return
        payers = (side for side in (proposer, self.to) if world.factions[side].seat)
        relation.trade = Trade(owed={side: share(world.house.trade_fee, economy(world, side)) for side in payers})


class ProposeAlliance(Treaty):
    """Promise to join each other's wars of defence. Both roll Militarism, and both pay for it."""

    kind = "alliance"
    form = "propose alliance to {to}"
    verbs = ("alliance", "ally", "military alliance")
    example = "propose alliance to Corvane"
    subject = "military alliance"
    matter = Matter.ALLIANCE

    def obstacle(self, relation: Relation, turn: int) -> str:
        if not relation.formal:
            return _NEEDS_EMBASSY
        return "You are already allies." if relation.alliance else ""

    def fee(self, house: NovaHouse, relation: Relation, own: Decimal, other: Decimal, *, proposing: bool) -> Decimal:
        return house.alliance_price

    def effect(self, view: NovaView, other: FactionId, *, proposing: bool) -> str:
        return f"It costs {dollars(view.house.alliance_upkeep)} a turn to keep."

    def sign(self, world: World, proposer: FactionId, relation: Relation) -> None:
        relation.alliance = True


class ProposePartnership(Treaty):
    """Share wars and embargoes with an ally that you trade with; a minor nation becomes your puppet. You pay."""

    kind = "partnership"
    form = "propose partnership to {to}"
    verbs = ("partnership", "partner")
    example = "propose partnership to Corvane"
    subject = "partnership"
    matter = Matter.PARTNERSHIP

    def obstacle(self, relation: Relation, turn: int) -> str:
        if relation.partnership:
            return "You are already partners."
        return "" if relation.allied and relation.trades_in(turn) else "That needs an alliance and running trade first."

    def fee(self, house: NovaHouse, relation: Relation, own: Decimal, other: Decimal, *, proposing: bool) -> Decimal:
        return share(house.partnership_fee, min(own, other)) if proposing else Decimal(0)

    def effect(self, view: NovaView, other: FactionId, *, proposing: bool) -> str:
        upkeep = f" It costs you another {dollars(view.house.partnership_upkeep)} a turn." if proposing else ""
        return f"You will share wars and embargoes.{upkeep}"

    def sign(self, world: World, proposer: FactionId, relation: Relation) -> None:
        relation.partnership = Partnership(patron=proposer)


class ProposePeace(Treaty):
    """End a war and return to informal relations. A minor nation agrees only if it fails a Determination roll."""

    kind = "peace"
    form = "propose peace to {to}"
    verbs = ("peace", "sue peace")
    example = "propose peace to Corvane"
    subject = "peace treaty"
    matter = Matter.PEACE

    def obstacle(self, relation: Relation, turn: int) -> str:
        return "" if relation.war else "You are not at war with them."

    def odds(self, view: NovaView, other: FactionId) -> Decimal:
        entry = view.foreign[other]
        return chance(self.matter, entry.culture) if entry.npc else Decimal(100)

    def sign(self, world: World, proposer: FactionId, relation: Relation) -> None:
        relation.war = False
        for side, enemy in ((proposer, self.to), (self.to, proposer)):
            for puppet in world.puppets_of(side):
                if world.between(puppet, enemy).war:
                    world.relate(puppet, enemy, None)
