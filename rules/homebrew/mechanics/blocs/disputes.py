"""Rival claims that go to a bloc's vote. The rivals' payments are held until it is counted."""

from collections.abc import Mapping
from decimal import Decimal

from rules.core.dice import Roll
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.money import Purse, show_purse
from rules.core.turns.events import Audience, Weight, everyone, only
from rules.core.turns.rulings import Ruling
from rules.core.wording.persons import together
from rules.homebrew.engine.turn import board_in, map_in
from rules.homebrew.engine.wording import sentences
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.mechanics import banking
from rules.homebrew.mechanics.blocs.proceedings import add_to_agenda
from rules.homebrew.mechanics.blocs.tally import Tally
from rules.homebrew.mechanics.contests import SECTION, roll_off
from rules.homebrew.state.blocs import NOBODY, Bloc, Dispute, MotionType
from rules.homebrew.state.membership import blocs_of
from rules.homebrew.state.world import HomebrewTurn, World
from rules.homebrew.view import HomebrewView


def require_undisputed(game: World | HomebrewView, place: str) -> None:
    """Refuse a claim to a place that is being voted on. `place` is as a `Dispute` has it."""
    for motion in game.motions:
        if motion.dispute and motion.dispute.place == place:
            raise Refused(f"{motion.dispute.name} is in dispute, and nobody can claim it until the vote is counted.")


def _audience(turn: HomebrewTurn, bloc: Bloc, dispute: Dispute) -> Audience:
    book = turn.state.house
    is_in_fog = book.claims[dispute.claim].stat is None and book.map is not None and book.map.sight is not None
    return only(*bloc.members, *dispute.rivals) if is_in_fog else everyone(*dispute.rivals)


def refer(turn: HomebrewTurn, claim: str, place: str, name: str, paid: Mapping[FactionId, Purse]) -> None:
    """Send rival claims to the bloc that their rule names."""
    world = turn.state
    key = turn.state.house.claims[claim].rivals
    stakes = {rival: {money.id: Decimal(amount) for money, amount in paid[rival].items()} for rival in sorted(paid)}
    dispute = Dispute(claim=claim, place=place, name=name, stakes=stakes)
    bloc = blocs_of(world)[key]
    add_to_agenda(turn, key, business=MotionType.DISPUTE, dispute=dispute)
    text = f"{together(map(turn.who, dispute.rivals))} claimed {name}. It goes to a vote of {bloc.name} next turn."
    turn.tell(_audience(turn, bloc, dispute), "claim-referred", SECTION, text, weight=Weight.NOTABLE)


def decide(turn: HomebrewTurn, bloc: Bloc, dispute: Dispute, tally: Tally) -> None:
    """Award a disputed place as the vote and the moderator say, and refund the losers."""
    world = turn.state
    audience = _audience(turn, bloc, dispute)
    if not _is_still_free(turn, dispute):
        text = f"{dispute.name} could no longer be awarded, so the dispute over it has lapsed."
        turn.tell(audience, "dispute-lapsed", SECTION, text)
        _refund_losers(turn, dispute, NOBODY)
        return
    chosen, rolls = _choice_of_the_members(turn, dispute, tally, public=audience.public)
    account = sentences(f"{bloc.name} voted on {dispute.name}", tally.in_words, "Dice broke the tie" if rolls else "")
    ruling = Ruling(
        key=f"dispute/{dispute.place}",
        question=f"Who gets {dispute.name}?",
        audience=audience,
        options={rival: world.name_of(rival) for rival in dispute.rivals} | {NOBODY: "Nobody, for now"},
        default=chosen,
        context=account,
        about=f"On {dispute.name}:",
        routine=True,
    )
    winner = turn.ask(ruling)
    result = "It stays unclaimed" if winner == NOBODY else f"It goes to {turn.who(winner)}"
    text = sentences(account, "" if winner == chosen else "The moderator ruled otherwise", result)
    turn.tell(audience, "claim-contested", SECTION, text, weight=Weight.NOTABLE, rolls=rolls, ruling=ruling.key)
    if winner != NOBODY:
        _award(turn, dispute, winner)
    _refund_losers(turn, dispute, winner)


def _choice_of_the_members(
    turn: HomebrewTurn, dispute: Dispute, tally: Tally, *, public: bool
) -> tuple[str, list[Roll]]:
    most = max(map(tally.votes_for, dispute.rivals))
    rule = turn.state.house.claims[dispute.claim]
    if tally.votes_for(NOBODY) > most:
        return NOBODY, []
    leaders = {rival: rule for rival in dispute.rivals if tally.votes_for(rival) == most}
    return roll_off(turn, leaders, f"claim/{dispute.place}", public=public, place="" if rule.stat else dispute.place)


def _is_still_free(turn: HomebrewTurn, dispute: Dispute) -> bool:
    """Whether the place can still be awarded.

    It may have been occupied or granted meanwhile, or the map may have been changed.
    """
    world = turn.state
    if stat := world.house.claims[dispute.claim].stat:
        held = (place for faction in world.active for place in world.factions[faction].lists[stat])
        return key_of(dispute.name) not in map(key_of, held)
    board = board_in(turn)
    return board is not None and dispute.place in board.geography.land and board.places[dispute.place].owner is None


def _award(turn: HomebrewTurn, dispute: Dispute, winner: FactionId) -> None:
    if stat := turn.state.house.claims[dispute.claim].stat:
        turn.state.factions[winner].lists[stat][dispute.name] = 1
    else:
        map_in(turn).give(dispute.place, winner)
        map_in(turn).seat_capital(winner)


def _refund_losers(turn: HomebrewTurn, dispute: Dispute, winner: str) -> None:
    currencies = turn.state.house.currencies
    for rival, stake in dispute.stakes.items():
        price = {currencies[key]: amount for key, amount in stake.items() if key in currencies}
        if price and rival != winner:
            banking.refund(turn, rival, price, f"{SECTION}: refund for {dispute.name}")
            turn.tell(
                only(rival), "claim-refunded", SECTION, f"You got back the {show_purse(price)} for {dispute.name}."
            )
