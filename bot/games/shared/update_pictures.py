"""Keeping the pictures of the moderators' updates."""

from collections.abc import Iterable, Sequence

from sqlmodel import col, func, select

from bot import limits
from bot.games.campaign import Campaign
from bot.games.shared.notices import update_of
from bot.messages import File
from bot.render.updates import Passage, PassageKind
from bot.store.tables import Turn, UpdatePicture
from rules.core.errors import Refused


def _keys_in(passages: Iterable[Passage]) -> set[str]:
    return {passage.body for passage in passages if passage.kind is PassageKind.PICTURE}


def pictures_of(campaign: Campaign, passages: Iterable[Passage]) -> dict[str, bytes]:
    """The passages' pictures that are still kept, by key."""
    if not (keys := _keys_in(passages)):
        return {}
    ours = select(UpdatePicture.key, UpdatePicture.data).where(UpdatePicture.game_id == campaign.game.id)
    return dict(campaign.session.stored(ours.where(col(UpdatePicture.key).in_(keys))))


def waiting(campaign: Campaign) -> dict[str, bytes]:
    """The pictures of the update that goes out with the turn in hand."""
    return pictures_of(campaign, update_of(campaign.rows.turn()))


def in_updates(pictures: Iterable[UpdatePicture], turns: Iterable[Turn]) -> list[UpdatePicture]:
    """The pictures that those turns' updates show. Nobody was meant to see any that were withdrawn or replaced."""
    keys = _keys_in(passage for turn in turns for passage in update_of(turn))
    return [picture for picture in pictures if picture.key in keys]


def keep(campaign: Campaign, passages: Sequence[Passage], new: Sequence[File]) -> int:
    """Store the pictures of the update that now waits. Returns how many of earlier turns' made way for them."""
    session = campaign.session
    game_id = campaign.game.id
    turn = campaign.state.turn
    ours = select(UpdatePicture.key, UpdatePicture.turn, func.length(UpdatePicture.data))
    stored = session.stored(ours.where(UpdatePicture.game_id == game_id).order_by(col(UpdatePicture.turn).desc()))
    wanted = _keys_in(passages)
    known = {key for key, _, _ in stored}
    added = {file.name: file.data for file in new if file.name not in known}
    room = limits.UPDATE_PICTURE_BYTES - sum(map(len, added.values()))
    room -= sum(size for key, _, size in stored if key in wanted)
    if room < 0:
        raise Refused(f"An update's pictures can take {limits.UPDATE_PICTURE_BYTES // 2**20} MB. Send fewer.")
    made_way = 0
    # Those of this turn's earlier drafts are the first to go.
    for key, sent_in, size in sorted(stored, key=lambda picture: picture[1] == turn):
        if key in wanted:
            continue
        room -= size
        if room < 0:
            session.remove(session.rows(UpdatePicture, game_id=game_id, key=key)[0])
            if sent_in < turn:
                made_way += 1
    session.add_all(UpdatePicture(game_id=game_id, key=key, turn=turn, data=data) for key, data in added.items())
    return made_way
