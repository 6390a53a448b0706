"""`/rules`, written from the rule book itself so that the two cannot disagree."""

from collections.abc import Iterator

from rules.core.contract.topics import Topic
from rules.core.wording.words import slug
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.stats import Visible
from rules.homebrew.mechanics.listing import MECHANICS, phases_of
from rules.homebrew.mechanics.upkeep import write_step
from rules.homebrew.orders import order_kinds
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter


def topics(book: RuleBook) -> list[Topic]:
    """The topics of `/rules`.

    Each is written twice, and the lines that only the moderator's copy has are its secret.
    """
    public = {key: lines for key, _, lines in _keyed(book, Visible.PRIVATE)}
    return [
        Topic(key, title, "\n".join(public[key]), secret="\n".join(line for line in lines if line not in public[key]))
        for key, title, lines in _keyed(book, Visible.MODERATOR)
    ]


def _keyed(book: RuleBook, clearance: Visible) -> Iterator[tuple[str, str, list[str]]]:
    taken: set[str] = set()
    for title, lines in _topic_texts(TopicWriter(book, order_kinds(book), clearance)):
        key = slug(title)
        while key in taken:
            key += "-more"
        taken.add(key)
        yield key, title, [line for line in lines if line]


def _topic_texts(writer: TopicWriter) -> Iterator[TopicText]:
    book = writer.book
    for note in book.notes.values():
        yield note.name, [*note.text.splitlines(), *(note.secret.splitlines() if writer.sees_all else ())]
    *earlier, last = (phase.name for phase in phases_of(book) if phase.name)
    turn = [
        "Orders are carried out together, whoever gave them first.",
        f"A turn runs: {', '.join(earlier)}, and {last}.",
        "Money that arrives during a turn can be spent in the next.",
    ]
    yield "The turn", [*turn, *(write_step(writer, step) for step in book.steps), book.credit]
    for mechanic in MECHANICS:
        yield from mechanic.topics(writer)
