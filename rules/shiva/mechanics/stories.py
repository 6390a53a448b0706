"""Stories go to the moderator, who may reward them. Without a ruling they change nothing."""

from decimal import Decimal

from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.turns.events import Weight, only
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Given
from rules.core.wording.prose import shortened
from rules.shiva.blanks import Story
from rules.shiva.house import ep
from rules.shiva.state import ShivaTurn
from rules.shiva.view import ShivaDraft


class TellStory(Order):
    """Tell a story of your nation. The moderator reads it, and may reward it with EP."""

    kind = "story"
    form = "story: {story}"
    example = "story: The old king dies, and his daughter takes the seals."

    story: Story

    def check(self, draft: ShivaDraft) -> Quote:
        return Quote("A story for the moderator, who may reward it.")


def ask_story_worth(
    turn: ShivaTurn, faction: FactionId, about: str, question: str, story: str, most: int, *, routine: bool = False
) -> int:
    """Ask the moderator what the story that came with an order is worth, from nothing to `most`."""
    if not story:
        return 0
    ruling = Ruling(
        key=f"story/{faction}/{about}",
        question=question,
        audience=only(faction),
        default="0",
        bounds=(Decimal(0), Decimal(most)),
        quote=story,
        about=f"On “{shortened(story, 60)}”:",
        routine=routine,
    )
    return int(Decimal(turn.ask(ruling)))


def reward_story(turn: ShivaTurn, faction: FactionId, about: str, story: str) -> None:
    """Add the EP that the moderator awards for a story to next turn's income."""
    nation = turn.state.factions[faction]
    question = f"How many EP does this story earn {nation.name}?"
    if reward := ask_story_worth(turn, faction, about, question, story, turn.state.house.story_ep):
        nation.so_far.fortune += reward
        news = f"Your story earned {ep(reward)}, paid with next turn's income."
        turn.tell(only(faction), "story-reward", "Stories", news, weight=Weight.NOTABLE, quote=shortened(story, 120))


def hear_stories(turn: ShivaTurn) -> None:
    turn.carry_out(TellStory, _hear)


def _hear(turn: ShivaTurn, given: Given[TellStory]) -> None:
    story = given.order.story
    turn.tell(only(given.faction), "story-told", "Stories", "Your story is on record.", quote=shortened(story, 120))
    reward_story(turn, given.faction, given.fingerprint, story)
