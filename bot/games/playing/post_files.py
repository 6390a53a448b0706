"""The pictures and other files that come with posts."""

from collections.abc import Sequence

from sqlmodel import col, func, select

from bot import limits
from bot.games.campaign import Campaign
from bot.messages import File
from bot.store.tables import PostFile
from rules.core.errors import Refused


def keep_files(campaign: Campaign, files: Sequence[File], beside: Sequence[int]) -> list[int]:
    """Store files and give their numbers. `beside` are those that the faction has already sent this turn."""
    if not files:
        return []
    session = campaign.session
    ours = col(PostFile.game_id) == campaign.game.id
    sent = select(func.sum(func.length(PostFile.data))).where(ours, col(PostFile.number).in_(beside))
    if (session.stored(sent)[0] or 0) + sum(len(file.data) for file in files) > limits.POST_FILE_BYTES:
        raise Refused(
            f"A faction's posts can have {limits.POST_FILE_BYTES // 2**20} MB of pictures a turn, so I have not "
            "taken this one. Send smaller pictures, or links."
        )
    _empty_oldest(campaign)
    last = session.stored(select(func.max(PostFile.number)).where(ours))[0] or 0
    rows = [
        PostFile(game_id=campaign.game.id, number=number, turn=campaign.state.turn, name=file.name, data=file.data)
        for number, file in enumerate(files, last + 1)
    ]
    session.add_all(rows)
    return [row.number for row in rows]


def _empty_oldest(campaign: Campaign) -> None:
    """Empty the old files that are past the limit.

    A rollback can bring the last turn back, so that keeps all of its own.
    """
    size = func.length(PostFile.data)
    ours = col(PostFile.game_id) == campaign.game.id
    old = select(PostFile.number, size).where(ours, size > 0, col(PostFile.turn) < campaign.state.turn - 1)
    kept = 0
    surplus = []
    for number, length in campaign.session.stored(old.order_by(col(PostFile.number).desc())):
        kept += length
        if kept > limits.POST_FILE_BYTES:
            surplus.append(number)
    empty_files(campaign, surplus)


def empty_files(campaign: Campaign, numbers: Sequence[int], *, names_too: bool = False) -> None:
    """Drop those files' data. The rows stay, so that no later file takes a number that some post still holds."""
    for row in _rows_numbered(campaign, numbers):
        row.data = b""
        if names_too:
            row.name = ""


def files_numbered(campaign: Campaign, numbers: Sequence[int]) -> list[File]:
    """The files with those numbers. One that is no longer kept has a name and no data."""
    return [File(row.name, row.data) for row in _rows_numbered(campaign, numbers)]


def _rows_numbered(campaign: Campaign, numbers: Sequence[int]) -> list[PostFile]:
    session = campaign.session
    game_id = campaign.game.id
    return [row for number in sorted(numbers) for row in session.rows(PostFile, game_id=game_id, number=number)]
