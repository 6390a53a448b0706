"""Blocs as a mechanic: their rewards, page, checks, topics, carry-over and computer moves."""

from collections.abc import Iterator
from functools import partial

from rules.core.contract.assemblies import Assembly, Ballot
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Offer
from rules.core.orders.responses import answer_offers
from rules.core.wording.pages import Line, Section
from rules.core.wording.prose import count, listed, percent, sentence
from rules.core.wording.words import nearest, slug
from rules.homebrew.engine.effects import changes_of, foreseen
from rules.homebrew.engine.enactment import make_changes
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.formulas.syntax import did_you_mean, names_in
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.blocs import ALL, FOUNDERS, USUAL_CHARTER, Charter, Joining
from rules.homebrew.house.sections.claims import SETTLED_AT_ONCE
from rules.homebrew.house.sections.treaties import Relation
from rules.homebrew.house.stats import Visible
from rules.homebrew.house.vocabulary import ANYTHING, TARGET
from rules.homebrew.mechanics.blocs.orders import MOST_MOTIONS, Found, Invite, MoveMeasure, Vote, order_kinds
from rules.homebrew.mechanics.blocs.proceedings import carry_out_bloc_orders
from rules.homebrew.mechanics.blocs.tally import unspoken_vote
from rules.homebrew.mechanics.blocs.voting import hold_votes
from rules.homebrew.mechanics.blocs.wording import choices_on, motion_name, question_of
from rules.homebrew.state.blocs import ABSTAIN, NO, YES, Bloc, Motion, MotionType
from rules.homebrew.state.membership import SECTION, blocs_of, charter_of, drop_the_departed, founders_rule
from rules.homebrew.state.world import HomebrewTurn, World
from rules.homebrew.toolkit.computer_player import ComputerPlayer
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.mechanic import Loss, Mechanic
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter
from rules.homebrew.view import HomebrewDraft, HomebrewView

_JOINING = {
    Joining.OPEN: "Anyone can `join`.",
    Joining.VOTE: "The members vote on whoever asks to `join`, and the leader can `invite` without a vote.",
    Joining.CLOSED: "Only those that the leader chooses to `invite` can join.",
}
_MOST_MEMBERS_NAMED = 20


def meet(turn: HomebrewTurn) -> None:
    """Count last turn's votes, and then carry out this turn's orders for blocs."""
    hold_votes(turn)
    carry_out_bloc_orders(turn)


def reward_members(turn: HomebrewTurn) -> None:
    """Give members what their blocs `add`. Every bloc's effects are worked out from the same moment."""
    due = []
    for key, bloc in blocs_of(turn.state).items():
        if additions := charter_of(turn.state.house, bloc.rule).add:
            scopes = (TurnScope.of(turn, member, bloc.name, f"bloc/{key}") for member in bloc.members)
            due.append((bloc.name, [change for scope in scopes for change in changes_of(scope, additions)]))
    for name, changes in due:
        make_changes(turn, changes, SECTION, name)


def foresee_rewards(draft: HomebrewDraft, forecast: Forecast) -> None:
    own = (bloc for bloc in draft.view.blocs.values() if draft.view.faction in bloc.members)
    due = [(bloc.name, foreseen(forecast.scope(), charter_of(draft.view.house, bloc.rule).add)) for bloc in own]
    for name, (changes, complete) in due:
        forecast.note(name, changes, complete)


def assemblies(world: World) -> list[Assembly]:
    """Each bloc with its open votes, as the bot knows it."""
    return [
        Assembly(key, bloc.name, bloc.members, [_ballot(world, bloc, one) for one in world.motions if one.bloc == key])
        for key, bloc in blocs_of(world).items()
    ]


def _ballot(world: World, bloc: Bloc, motion: Motion) -> Ballot:
    choices = {
        label[:1].upper() + label[1:]: Vote(choice=choice, motion=motion.key)
        for choice, label in choices_on(motion, world.name_of).items()
    }
    question = question_of(world.house, bloc, motion, world.name_of)
    return Ballot(motion_name(bloc, motion), question, choices, motion.text)


def _relations(draft: HomebrewDraft) -> list[Section]:
    view = draft.view
    cast = {order.motion: order.choice for order in draft.earlier(Vote)}
    blocs = [Line(_membership(view, bloc), bloc.name) for bloc in view.blocs.values()]
    agenda = []
    for motion in view.motions:
        bloc = view.blocs[motion.bloc]
        choices = choices_on(motion, view.name_of)
        if motion.key in cast:
            note = f"Your vote: {choices[cast[motion.key]]}."
        else:
            note = f"Your vote, unless you use `/diplomacy vote`: {choices[unspoken_vote(motion, view.faction)]}."
        question = question_of(view.house, bloc, motion, view.name_of)
        agenda.append(Line(question, motion_name(bloc, motion), note, motion.text))
    return [Section(SECTION, blocs), Section("Put to the vote", agenda)]


def _membership(view: HomebrewView, bloc: Bloc) -> str:
    if charter_of(view.house, bloc.rule).members == ALL:
        return "Every faction."
    if not bloc.members:
        return "No members."
    leader, *others = map(view.name_of, bloc.members)
    return f"{listed([f'{leader} (leader)', *others], most=_MOST_MEMBERS_NAMED)}."


def _check_rules(checker: RuleChecker) -> None:
    book = checker.book
    for key, charter in book.blocs.items():
        _check_charter(checker, f"blocs.{key}", charter)
        if charter.members == FOUNDERS and key != founders_rule(book):
            checker.problems.append(f'blocs.{key}.members: only one section can be for "{FOUNDERS}"')
    known = [*SETTLED_AT_ONCE, *(key for key, charter in book.blocs.items() if charter.members != FOUNDERS)]
    for key, claim in book.claims.items():
        if claim.rivals not in known:
            hint = (
                did_you_mean(nearest(claim.rivals, known)) or f"; write {listed(known, 'or')}, or add it under [blocs]"
            )
            checker.problems.append(f"claims.{key}.rivals: there is no bloc called `{claim.rivals}`{hint}")


def _check_charter(checker: RuleChecker, where: str, charter: Charter) -> None:
    checker.formula(f"{where}.requires", charter.requires, for_players=True)
    checker.additions(where, charter.add, ())
    for setting, formula in (("votes", charter.votes), ("veto", charter.veto)):
        faults = len(checker.problems)
        checker.formula(f"{where}.{setting}", formula)
        if not formula or len(checker.problems) > faults:
            continue
        vocabulary = checker.book.vocabulary
        hidden = [name for name in names_in(formula) if vocabulary.term(name, ANYTHING).visible is not Visible.PUBLIC]
        if hidden:
            checker.problems.append(f"{where}.{setting}: the count would give `{hidden[0]}` away, so make it public")
    for key, measure in charter.motions.items():
        about = [TARGET] if measure.target else []
        checker.orderable(f"{where}.motions.{key}", measure, about)
        checker.effects(f"{where}.motions.{key}", measure, about)
        checker.additions(f"{where}.motions.{key}.each", measure.each, about)


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    book = writer.book
    for kind in writer.kinds_of(Found):
        charter = charter_of(book, founders_rule(book))
        yield SECTION, [kind.help(), writer.usage(kind), charter.help, *_rules_of(writer, charter)]
    for charter in book.blocs.values():
        if charter.members != FOUNDERS:
            yield charter.name, [charter.help, *_rules_of(writer, charter)]
    for measure in writer.kinds_of(MoveMeasure):
        rule = measure.rule
        effects = writer.effects(rule)
        each = writer.changes(rule.each, {})
        members = "each member but the target" if rule.target else "each member"
        yield writer.topic(
            measure,
            f"It needs {percent(rule.majority)} of the votes cast." if rule.majority else "",
            f"If it is carried, for the mover: {effects}." if effects else "",
            f"If it is carried, for {members}: {each}." if each else "",
        )


def _rules_of(writer: TopicWriter, charter: Charter) -> Iterator[str]:
    if charter.members == ALL:
        yield "Every faction belongs to it."
    else:
        yield f"{_JOINING[charter.joining]} The leader is the oldest member. A member can `leave`, or move to `expel`."
    if charter.requires:
        yield sentence(f"A new member needs {charter.needs or writer.formula(charter.requires)}")
    yield f"Write `motion: …` to put a resolution. A faction can put {count(MOST_MOTIONS, 'motion')} a turn."
    yield "A motion is put in one turn, and voted on in the next with `/diplomacy vote`. A tie does not carry."
    if charter.votes != USUAL_CHARTER.votes:
        yield f"A member's votes: {writer.formula(charter.votes)}."
    if charter.majority != USUAL_CHARTER.majority:
        yield f"A motion needs {percent(charter.majority)} of the votes cast."
    if charter.veto:
        yield f"A member has a veto if {writer.formula(charter.veto)}."
    if changes := writer.changes(charter.add, {}):
        yield f"Each turn, for each member: {changes}."


def _require_name_free(book: RuleBook, name: str) -> None:
    """Refuse rules that take the name of a bloc that players founded, since orders know a bloc only by name."""
    for key, charter in book.blocs.items():
        if charter.members != FOUNDERS and slug(name) in map(slug, (charter.name, *charter.aliases)):
            raise Refused(f"Players have founded a bloc called {name}, so `blocs.{key}` needs another name.")


def _carry_over(old: World, new: World) -> Iterator[Loss]:
    rule = founders_rule(new.house)
    for key, bloc in old.blocs.items():
        if key not in old.house.blocs:
            if not charter_of(new.house, rule).is_forbidden:
                _require_name_free(new.house, bloc.name)
                new.blocs[key] = bloc.model_copy(update={"rule": rule})
        elif key in new.house.blocs and new.house.blocs[key].members == old.house.blocs[key].members:
            new.blocs[key] = bloc.model_copy(update={"name": new.house.blocs[key].name})
    before = blocs_of(old)
    after = blocs_of(new)
    for key, bloc in before.items():
        if key not in after:
            yield "Blocs that end, with their channels", bloc.name
        elif set(after[key].members) != set(bloc.members):
            yield "Blocs whose members change", bloc.name
    for motion in (motion for motion in old.motions if motion.bloc in before):
        if motion.bloc in after and _can_go_on(old, new, after[motion.bloc], motion):
            new.motions.append(motion)
        else:
            yield "Motions that lapse, with no refund", motion_name(before[motion.bloc], motion)


def _can_go_on(old: World, new: World, bloc: Bloc, motion: Motion) -> bool:
    charter = charter_of(new.house, bloc.rule)
    if motion.dispute:
        claim = new.house.claims.get(motion.dispute.claim)
        if claim is None or claim.stat != old.house.claims[motion.dispute.claim].stat:
            return False
        items = new.house.stats[claim.stat].items if claim.stat else ()
        return not items or motion.dispute.name in items
    if motion.business is MotionType.MEASURE:
        measure = charter.motions.get(motion.measure)
        return measure is not None and measure.target == (motion.target is not None)
    return motion.business is MotionType.RESOLUTION or charter.members != ALL


def _on_merger(world: World, absorbed: FactionId, heir: FactionId) -> None:
    """The heir takes over its claims, or gets back what it paid where they were rivals.

    Its seats are not inherited, as the other members have not agreed to that.
    """
    funds = world.factions[heir].funds
    for place, motion in enumerate(world.motions):
        if motion.dispute and absorbed in motion.dispute.stakes:
            stakes = dict(motion.dispute.stakes)
            stake = stakes.pop(absorbed)
            if heir in stakes:
                funds.update({key: funds[key] + amount for key, amount in stake.items() if key in funds})
            else:
                stakes[heir] = stake
            dispute = motion.dispute.model_copy(update={"stakes": stakes})
            world.motions[place] = motion.model_copy(update={"dispute": dispute})


def _welcomes(computer: ComputerPlayer, offer: Offer) -> bool:
    """Whether the computer accepts an invitation. It joins no bloc that could cost it anything."""
    assert isinstance(offer.proposal, Invite)
    view = computer.draft.view
    rules = (bloc.rule for bloc in view.blocs.values() if bloc.name == offer.proposal.bloc)
    charter = charter_of(view.house, next(rules, founders_rule(view.house)))
    changes, is_whole = foreseen(computer.scope(), charter.add)
    only_gains = is_whole and all(not isinstance(change.value, str) and change.value >= 0 for change in changes)
    return only_gains and not charter.motions


def _leaning(view: HomebrewView, motion: Motion) -> str:
    """How the computer would vote. It stands by its treaty partners, and otherwise votes as a silent member does."""
    treaties = view.house.treaties
    friendly = (tie for tie in view.own.ties if not treaties[tie.treaty].one_sided and not treaties[tie.treaty].secret)
    friends = {tie.other for tie in friendly if treaties[tie.treaty].relation is not Relation.PEACE}
    if motion.dispute:
        return next((rival for rival in motion.dispute.rivals if rival in friends), ABSTAIN)
    if motion.business is MotionType.ADMISSION:
        return YES if motion.target in friends else ABSTAIN
    return NO if motion.target in friends else ABSTAIN


def _play(computer: ComputerPlayer) -> None:
    draft = computer.draft
    answer_offers(draft, partial(_welcomes, computer), Invite)
    for motion in draft.view.motions:
        choice = _leaning(draft.view, motion)
        if choice != ABSTAIN and unspoken_vote(motion, draft.view.faction) == ABSTAIN:
            draft.try_add(Vote(choice=choice, motion=motion.key))


MECHANIC = Mechanic(
    order_kinds=order_kinds,
    check_rules=_check_rules,
    topics=_topics,
    relations=_relations,
    carry_over=_carry_over,
    on_merger=_on_merger,
    on_retirement=lambda world, nation: drop_the_departed(world),
    play_first=_play,
)
