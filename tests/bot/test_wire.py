from bot.delivery.wire import send_arguments
from bot.messages import File
from bot.render.parts import MessagePart

PART = MessagePart(files=[File("orders.txt", b"raise 1 LI")])


def test_an_upload_can_be_read_again_for_a_retry_and_is_freed_when_closed():
    (upload,) = send_arguments(PART)["files"]
    upload.fp.read()
    upload.reset()
    assert upload.fp.read() == b"raise 1 LI"
    upload.close()
    assert upload.fp.closed


def test_a_part_can_be_sent_again_after_its_upload_is_closed():
    send_arguments(PART)["files"][0].close()
    assert send_arguments(PART)["files"][0].fp.read() == b"raise 1 LI"
