"""A game's rule topics as pages."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.core.contract.ruleset import AnyRuleSet
from rules.core.contract.topics import Topic
from rules.core.errors import Refused
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import listed, shortened
from rules.core.wording.words import nearest, pick, stems


def readable_topics(rules: AnyRuleSet, house: Any, *, moderator: bool) -> Sequence[Topic]:
    return [topic for topic in rules.topics(house) if moderator or topic.rule or topic.ours]


def rules_page(rules: AnyRuleSet, house: Any, typed: str | None, *, moderator: bool) -> Page:
    topics = {topic.id: topic for topic in readable_topics(rules, house, moderator=moderator)}
    if typed:
        return _find_topic(typed, topics).page(moderator=moderator)
    index = Line(" · ".join(topic.title for topic in topics.values()), note=rules.credit)
    return Page(f"The rules of {rules.title}", rules.summary, [Section("Name a topic to read it", [index])])


def _find_topic(typed: str, topics: Mapping[str, Topic]) -> Topic:
    """The topic with that title. Failing that, the refusal names those that use the words in public text."""
    titles = {key: topic.title for key, topic in topics.items()}
    try:
        return topics[pick(typed, titles, "topic")]
    except Refused:
        wanted = _roots(typed)
        found = [one.title for one in topics.values() if wanted <= _roots(f"{one.title} {one.rule} {one.ours}")]
        if not (wanted and found) or nearest(typed, titles.values()):
            raise
        raise Refused(f"The rules speak of “{shortened(typed, 60)}” under {listed(found, most=8)}.") from None


def _roots(text: str) -> set[str]:
    return {word.removesuffix("ing") for word in stems(text)}
