import zlib

import pytest

from bot.games.storage.stored_messages import read_message, write_message
from bot.messages import File
from bot.render.parts import MessagePart

FILES = [File("map.png", bytes(range(256)), "A map"), File("empty.txt", b""), File("turn.txt", b"All quiet.")]
PART = MessagePart(title="Turn 3", text="The fleet sails.", files=FILES)


@pytest.mark.parametrize("count", range(len(FILES) + 1))
def test_a_message_comes_back_with_its_files(count):
    part = PART.model_copy(update={"files": FILES[:count]})
    assert read_message(write_message(part)) == part


@pytest.mark.parametrize("files", [FILES, [File("empty.txt", b"")]])
def test_files_inside_the_json_are_read_as_the_first_release_stored_them(files):
    part = PART.model_copy(update={"files": files})
    assert read_message(zlib.compress(part.model_dump_json().encode())) == part


@pytest.mark.parametrize("bytes_lost", [1, 12, 100, 285, 292])
def test_a_message_that_is_cut_short_is_not_taken_for_whole(bytes_lost):
    with pytest.raises(ValueError, match="cut short"):
        read_message(write_message(PART)[:-bytes_lost])


def test_a_changed_byte_in_a_file_is_noticed():
    with pytest.raises(ValueError, match="damaged"):
        read_message(write_message(PART).replace(b"All quiet.", b"All quite."))
