"""What the bot needs in order to take newcomers into a rule file's game."""

import json
from collections.abc import Sequence

from rules.core.contract.edit import Edit
from rules.core.contract.nation_changes import Founding
from rules.core.contract.nations import ApplicationTerms
from rules.core.contract.scenario import read_toml
from rules.core.errors import Refused
from rules.core.wording.prose import shortened
from rules.homebrew.house.sections.nations import LONGEST_QUESTION, MOST_QUESTIONS
from rules.homebrew.mechanics.nations.holdings import lists_of_places
from rules.homebrew.scenario import FACTION_SETUPS
from rules.homebrew.state.world import World


def terms(world: World) -> ApplicationTerms:
    """What an applicant is asked, and how many places a new nation gets."""
    book = world.house
    if book.map:
        return ApplicationTerms(book.nations.questions, book.map.start)
    return ApplicationTerms(book.nations.questions, 1 if lists_of_places(book) else None)


def ask(world: World, questions: Sequence[str]) -> Edit:
    """The edit that sets the questions for applicants."""
    if len(questions) > MOST_QUESTIONS:
        raise Refused(f"That is {len(questions)} questions; the most is {MOST_QUESTIONS}.")
    for question in questions:
        if len(question) > LONGEST_QUESTION:
            raise Refused(f"“{shortened(question, 40)}” is too long: a question has {LONGEST_QUESTION} characters.")
    return Edit(path="house.nations.questions", value=json.dumps(list(questions)))


def listed_in(text: str) -> list[Founding]:
    """The factions of a rule file that has been read before, and so is known to be sound."""
    return [
        Founding(
            name=setup.name,
            colour=setup.colour,
            places=", ".join(setup.places),
            stats=setup.stats,
            for_moderators=setup.moderator,
        )
        for setup in FACTION_SETUPS.validate_python(read_toml(text).get("factions", []))
    ]
