"""Files, as users hand them in."""

from collections.abc import Iterable

import discord

from bot import limits
from bot.maps.uploads import MapUpload
from bot.messages import File
from bot.uploads import decode_text, is_picture
from rules.core.errors import Refused

_SPREADSHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")


async def read_file(attachment: discord.Attachment) -> File:
    """Download an attachment. That is done at once, because Discord's address for it expires."""
    if attachment.size > limits.UPLOAD_BYTES:
        raise Refused(
            f"{attachment.filename} is over {limits.UPLOAD_BYTES // 2**20} MB. Send a smaller file, or a link."
        )
    try:
        return File(attachment.filename, await attachment.read())
    except discord.HTTPException:
        raise Refused(f"Discord would not give me {attachment.filename}. Please send it again.") from None


async def read_files(attachments: Iterable[discord.Attachment]) -> list[File]:
    return [await read_file(attachment) for attachment in attachments]


async def read_text(attachment: discord.Attachment) -> str:
    file = await read_file(attachment)
    return decode_text(file.data, file.name)


async def read_map_upload(
    file: discord.Attachment | None, places: discord.Attachment | None, painted: discord.Attachment | None
) -> MapUpload | None:
    """Download the files of a map, if any came. `file` may be the picture or, by itself, the places sheet."""
    if not (file or places or painted):
        return None
    first, sheet, copy = [await read_file(one) if one else None for one in (file, places, painted)]
    if first and not sheet and not is_picture(first.data) and first.name.lower().endswith(_SPREADSHEET_SUFFIXES):
        return MapUpload(picture=None, sheet=first, painted=copy)
    return MapUpload(picture=first, sheet=sheet, painted=copy)
