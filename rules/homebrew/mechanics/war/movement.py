"""Movement as a mechanic: its forecast, checks, topic, page and computer moves."""

from collections.abc import Iterator

from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import listed, sentence
from rules.core.wording.words import slug
from rules.homebrew.house.sections.treaties import Relation
from rules.homebrew.mechanics.land_claims import claimed
from rules.homebrew.mechanics.war.orders import Disband, Hold, Move, detachments_of, order_kinds
from rules.homebrew.mechanics.war.tactics import MilitarySituation
from rules.homebrew.plan import Plan
from rules.homebrew.toolkit.computer_player import ComputerPlayer
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.mechanic import Mechanic, Pages
from rules.homebrew.toolkit.place_blanks import known_places
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter
from rules.homebrew.view import HomebrewDraft, HomebrewView


def foresee(draft: HomebrewDraft, forecast: Forecast) -> None:
    """Put units where they are sent, and have them take any place there that they can see is undefended."""
    board = forecast.position.map
    faction = draft.view.faction
    planner = draft.projected(Plan).unit_planner
    relations = planner.relations
    held = {order.place for order in draft.orders if isinstance(order, Hold)}
    ordered = [one for entry in draft.entries for one in detachments_of(entry.quote)]
    for detachment in [*ordered, *planner.marches_that_go_on(forecast.scope(), held)]:
        if detachment.route.legs and not detachment.legs_this_turn:
            continue
        board.remove_troops(detachment.route.origin, faction, detachment.troops)
        if legs := detachment.legs_this_turn:
            end = next((leg.to for leg in legs if relations.must_halt_in(board.places[leg.to])), legs[-1].to)
            board.add_troops(end, faction, detachment.troops)
            if board.sees(end) and len(board.places[end].units) == 1 and relations.can_take(board, end):
                board.give(end, faction)


def _check_rules(checker: RuleChecker) -> None:
    if not checker.book.units:
        return
    for where, rule in checker.book.orderables.items():
        if slug(rule.name) in (Move.kind, Hold.kind, Disband.kind):
            checker.problems.append(f"{where}: “{rule.name}” is an order that units have; give it another `name`")


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    book = writer.book
    if not book.units or book.map is None:
        return
    can_declare = any(treaty.relation is Relation.WAR for treaty in book.treaties.values())
    slow = listed(f"{terrain} {steps}" for terrain, steps in book.map.slow.items())
    lines = [
        *map(writer.usage, writer.kinds_of(Move)),
        "All units move at once, a border at a time. A long march goes on by itself until it meets an enemy.",
        f"Entering slow ground counts as several borders, and may take more than a turn: {slow}." if slow else "",
        "A force halts on entering an enemy's land, or a place with enemy units.",
        "When enemies would cross the same border in opposite directions, the weaker stays and is attacked.",
        "You are at peace until war is declared." if can_declare else "You fight anyone with whom you have no peace.",
        "Land at peace with you is closed without a right of passage, and units that are caught there go home.",
        "Ships ferry other units from coast to coast as one step, before they sail themselves.",
        "After battles, the strongest force in an enemy's place takes it. Equal forces leave it as it was.",
        "Unowned land is taken in the same way." if book.map.occupy else "Units do not take unowned land.",
        *map(writer.usage, (*writer.kinds_of(Hold), *writer.kinds_of(Disband))),
    ]
    yield "Movement", lines


def _pages(view: HomebrewView) -> Pages:
    return {"forces": forces_page} if view.house.units else {}


def forces_page(draft: HomebrewDraft) -> Page:
    view = draft.view
    board = draft.projected(Plan).position.map
    planner = draft.projected(Plan).unit_planner
    own = []
    for place in board.garrisons(view.faction):
        held = board.troops(place, view.faction)
        free = planner.free(board, place)
        note = "" if free == held else f"Left to order: {board.say(free) or 'none'}"
        own.append(Line(board.say(held), board.name(place), note))
    marching = [
        f"{sentence(board.say(one.units))[:-1]} in {board.name(one.at)}, bound for {board.name(one.destination)}."
        for one in view.journeys
    ]
    near = []
    for place in known_places(draft):
        for other, troops in board.places[place].units.items():
            if other != view.faction:
                note = "At war" if planner.relations.fights(other) else ""
                near.append(Line(f"{board.say(troops)} of {board.names[other]}", board.name(place), note))
    lead = f"You have {board.say(board.all_troops(view.faction)) or 'no units'}."
    return Page(
        "Forces", lead, [Section("Yours", own), Section("On the march", marching), Section("Others near you", near)]
    )


def _play(computer: ComputerPlayer) -> None:
    for kind in computer.kinds_of(Move):
        for troops, origin, destination in MilitarySituation(computer.draft).moves(claimed(computer.draft)):
            units = tuple((amount, unit) for unit, amount in troops.items())
            computer.draft.try_add(kind(units=units, origin=origin, destination=destination))


MECHANIC = Mechanic(order_kinds=order_kinds, check_rules=_check_rules, topics=_topics, pages=_pages, play_last=_play)
