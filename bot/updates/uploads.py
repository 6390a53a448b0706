"""What a moderator sends as an update: a text, a zip of a text and its pictures, or a text with pictures inside."""

import binascii
import re
import zlib
from base64 import b64decode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bot import limits
from bot.messages import File
from bot.render.updates import Passage, PassageKind
from bot.updates.pictures import is_key, to_keep
from bot.uploads import decode_text, is_picture
from rules.core.errors import Refused
from rules.core.turns.events import everyone
from rules.core.wording.prose import listed, shortened
from rules.core.wording.words import slug

_TEXT_SUFFIXES = (".md", ".markdown", ".txt")
_EMBEDDED = re.compile(r"data:image/(\w+);base64,([A-Za-z0-9+/=]+)")
_MOST_UNZIPPED_BYTES = 8 * limits.UPLOAD_BYTES


@dataclass(frozen=True, slots=True)
class Upload:
    text: str | None
    """None if only pictures came."""
    pictures: Sequence[File]


def unpacked(files: Sequence[File]) -> Upload:
    """Sort the files into one text and its pictures, whichever option each came in."""
    loose = []
    for file in files:
        loose += _unzipped(file) if _is_zip(file) else [file]
    pictures = [file for file in loose if is_picture(file.data)]
    texts = [file for file in loose if not is_picture(file.data)]
    if len(texts) > 1:
        names = listed((file.name for file in texts), most=4)
        raise Refused(f"{names} are not pictures, and an update has one text. Pictures are PNG, JPEG, GIF or WebP.")
    if not texts:
        return Upload(None, pictures)

    def set_apart(embedded: re.Match[str]) -> str:
        name = f"embedded-{len(pictures) + 1}.{embedded[1]}"
        try:
            pictures.append(File(name, b64decode(embedded[2])))
        except binascii.Error:
            raise Refused(f"A picture inside {texts[0].name} is damaged or cut short. Save it again.") from None
        return name

    return Upload(_EMBEDDED.sub(set_apart, decode_text(texts[0].data, texts[0].name)), pictures)


def _is_zip(file: File) -> bool:
    return file.data.startswith(b"PK\3\4")


def _unzipped(file: File) -> list[File]:
    try:
        with ZipFile(BytesIO(file.data)) as archive:
            entries = [one for one in archive.infolist() if not re.search(r"(^|/)(\.|__MACOSX)|/$", one.filename)]
            if sum(entry.file_size for entry in entries) > _MOST_UNZIPPED_BYTES:
                raise Refused(f"{file.name} holds over {_MOST_UNZIPPED_BYTES // 2**20} MB. Use smaller pictures.")
            inside = [File(entry.filename, _read(archive, entry)) for entry in entries]
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError):
        raise Refused(f"{file.name} is damaged, or has a password. Zip it again.") from None
    wanted = [one for one in inside if one.name.lower().endswith(_TEXT_SUFFIXES) or is_picture(one.data)]
    if not wanted or not file.name.lower().endswith(".zip"):
        raise Refused(f"{file.name} has no Markdown or plain text. Save or download it as a .md or .txt file.")
    return wanted


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    """Unpack an entry, to no more than the size that it declares. Python unpacks the other methods without a limit."""
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refused(f"{entry.filename} is packed in a way that I do not read. Zip it with the usual method, Deflate.")
    with archive.open(entry) as packed:
        return packed.read(entry.file_size)


def with_pictures(passages: Sequence[Passage], pictures: Sequence[File]) -> tuple[list[Passage], list[File]]:
    """The passages with each picture's key where it is asked for, and those pictures under their keys.

    A picture that nothing asks for goes at the end, for whoever reads that.
    """
    if len(pictures) > limits.UPDATE_PICTURES:
        raise _too_many()
    kept = [to_keep(file) for file in pictures]
    named = [(file.name, one.name) for file, one in zip(pictures, kept, strict=True)]
    placed = [replace(one, body=_key_for(one.body, named)) if is_awaited(one) else one for one in passages]
    last = placed[-1].audience if placed else everyone()
    unplaced = [key for key in dict.fromkeys(one.name for one in kept) if all(one.body != key for one in placed)]
    placed += [Passage(last, PassageKind.PICTURE, key) for key in unplaced]
    _require_few([passage for passage in placed if passage.kind is not PassageKind.TEXT])
    return placed, kept


def _require_few(inserts: Sequence[Passage]) -> None:
    if len(inserts) > limits.UPDATE_PICTURES:
        raise _too_many()
    copies = sum(len(insert.audience.factions) for insert in inserts)
    if copies > limits.UPDATE_PICTURE_COPIES:
        raise Refused(
            f"The pictures in private parts come to {copies:,} copies, one for each faction, and I can send "
            f"{limits.UPDATE_PICTURE_COPIES}. Use fewer, or show them to everyone."
        )


def is_awaited(passage: Passage) -> bool:
    """Whether it asks for a picture that has not come."""
    return passage.kind is PassageKind.PICTURE and not is_key(passage.body)


def _key_for(asked: str, named: Sequence[tuple[str, str]]) -> str:
    """The key of the picture that was asked for, or what was asked for if none fits.

    `named` has each picture's name and key. A guess could publish a private picture.
    """
    alike = [(name, key) for name, key in named if _plain_name(name) == _plain_name(asked)]
    exact = [(name, key) for name, key in alike if f"/{name}".endswith(f"/{PurePosixPath(asked)}")]
    keys = {key for _, key in exact or alike}
    if len(keys) > 1:
        raise Refused(f"More than one picture could be {shortened(asked, 60)}. Give each a name of its own.")
    return keys.pop() if keys else asked


def _plain_name(path: str) -> str:
    """A file's name without spaces or suffix: Discord changes its spaces, and a phone may change its type."""
    return slug(PurePosixPath(path).stem).replace("-", "")


def _too_many() -> Refused:
    return Refused(f"An update can have {limits.UPDATE_PICTURES} pictures, counting its maps and tables of nations.")
