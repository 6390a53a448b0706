"""The rulings that a turn's posts call for: one for each faction that wrote more than orders."""

from collections.abc import Mapping, Sequence

from bot.games.campaign import Campaign
from bot.games.playing.posts import Post, posts_of
from bot.store.tables import OrderSheetRow
from rules.core.model import FactionId
from rules.core.state import SETUP_TURN
from rules.core.turns.post_rulings import post_ruling
from rules.core.turns.rulings import Ruling
from rules.core.wording.prose import count, listed


def rulings_on_posts(campaign: Campaign, sheets: Mapping[FactionId, OrderSheetRow]) -> list[Ruling]:
    """Make a ruling for each faction that posted more than orders.

    Near misses alone make a routine ruling, which holds no turn. Nothing posted in the lobby holds up the start.
    """
    if campaign.outline.turn == SETUP_TURN:
        return []
    rulings = []
    for faction in sorted(sheets.keys() & campaign.outline.factions.keys()):
        posts = posts_of(sheets[faction])
        needed = any(post.needs_moderator for post in posts)
        if needed or any(mark.order is None for post in posts for mark in post.marks):
            rulings.append(post_ruling(faction, campaign.outline.name_of(faction), _summary(posts), routine=not needed))
    return rulings


def _summary(posts: Sequence[Post]) -> str:
    """Sum up a faction's posts.

    It names the last, so that a reply written before another was sent has to be confirmed.
    """
    lines = {(post.number, mark.line) for post in posts for mark in post.marks if mark.order is None}
    contents = [f"{count(len(lines), 'line')} not booked"] if lines else []
    if files := sum(len(post.files) for post in posts):
        contents.append(count(files, "attachment"))
    which = "Post" if len(posts) == 1 else f"{len(posts)} posts, up to post"
    return f"{which} {posts[-1].number}: {listed(contents)}."
