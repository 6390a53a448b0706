"""Refuses what Discord documents that it refuses in a message, a form, suggestions or a command."""

import re
from collections.abc import Iterator, Sequence

from scripts.loopback.errors import Error, ErrorResponse
from scripts.loopback.payloads import Json

ROW = 1
BUTTON = 2
MENU = 3
TEXT_INPUT = 4
LABEL = 18
FILE_UPLOAD = 19
LARGEST_FILE = 10 * 2**20
_LINK_STYLE = 5
_SLASH_COMMAND = 1


def controls(components: Sequence[Json]) -> Iterator[Json]:
    """The buttons, menus and inputs inside rows and labels."""
    for one in components:
        if one["type"] == ROW:
            yield from one["components"]
        else:
            yield one["component"] if one["type"] == LABEL else one


def check_message(message: Json) -> None:
    if not (message["content"].strip() or message["embeds"] or message["attachments"] or message["components"]):
        raise ErrorResponse(Error.EMPTY_MESSAGE)
    if any(file["size"] > LARGEST_FILE for file in message["attachments"]):
        raise ErrorResponse(Error.TOO_LARGE)
    _check_text("content", message["content"], 2000)
    _check_size("attachments", len(message["attachments"]), 10)
    for file in message["attachments"]:
        _check_text("attachment description", file.get("description"), 1024)
    _check_size("embeds", len(message["embeds"]), 10)
    _check_size("embeds' text", sum(map(_check_embed, message["embeds"])), 6000)
    _check_size("rows", len(message["components"]), 5)
    for row in message["components"]:
        has_menu = any(one["type"] != BUTTON for one in row["components"])
        _check_size("a row's components", len(row["components"]), 1 if has_menu else 5, least=1)
    _check_controls(message["components"])


def check_form(form: Json) -> None:
    _check_text("custom_id", form["custom_id"], 100, least=1)
    _check_text("title", form["title"], 45, least=1)
    _check_size("a form's components", len(form["components"]), 5, least=1)
    for label in (one for one in form["components"] if one["type"] == LABEL):
        _check_text("label", label["label"], 45, least=1)
        _check_text("label description", label.get("description"), 100)
    _check_controls(form["components"])


def check_choices(choices: Sequence[Json]) -> None:
    _check_size("choices", len(choices), 25)
    for choice in choices:
        _check_text("choice name", choice["name"].strip(), 100, least=1)
        _check_text("choice value", str(choice["value"]), 100)


def check_command(command: Json) -> None:
    if command.get("type", _SLASH_COMMAND) == _SLASH_COMMAND:
        _check_size(f"/{command['name']}'s text", _check_option(command), 8000)
    else:
        _check_text("a context menu's name", command["name"], 32, least=1)


def _check_option(option: Json) -> int:
    """Check a command or an option, and return its length as Discord counts a command's."""
    name = option["name"]
    inner = option.get("options", [])
    choices = option.get("choices", [])
    if not re.fullmatch(r"[-\w]{1,32}", name) or name != name.lower():
        raise ErrorResponse(Error.INVALID_FORM, f"{name} is no name for a command or option")
    _check_size(f"{name}'s options", len(inner), 25)
    _check_distinct(f"{name}'s options", [one["name"] for one in inner])
    check_choices(choices)
    own = len(name) + _check_text(f"{name}'s description", option["description"], 100, least=1)
    return own + sum(len(f"{one['name']}{one['value']}") for one in choices) + sum(map(_check_option, inner))


def _check_embed(embed: Json) -> int:
    """Check an embed, and return the length of its text."""
    fields = embed.get("fields", [])
    _check_size("embed fields", len(fields), 25)
    length = (
        _check_text("embed title", embed.get("title"), 256)
        + _check_text("embed description", embed.get("description"), 4096)
        + _check_text("embed footer", embed.get("footer", {}).get("text"), 2048)
        + _check_text("embed author", embed.get("author", {}).get("name"), 256)
        + sum(
            _check_text("field name", one["name"], 256) + _check_text("field value", one["value"], 1024)
            for one in fields
        )
    )
    if not (length or "image" in embed or "thumbnail" in embed):
        raise ErrorResponse(Error.INVALID_FORM, "an embed is empty")
    return length


def _check_controls(components: Sequence[Json]) -> None:
    found = [one for one in controls(components) if one["type"] != BUTTON or one["style"] != _LINK_STYLE]
    _check_distinct("custom_id", [one["custom_id"] for one in found if "custom_id" in one])
    for control in found:
        _check_text("custom_id", control.get("custom_id"), 100)
        if control["type"] == BUTTON:
            _check_text("button label", control.get("label"), 80, least=0 if control.get("emoji") else 1)
        elif control["type"] == MENU:
            _check_menu(control)
        elif control["type"] == TEXT_INPUT:
            _check_text("input label", control.get("label"), 45)
            _check_text("input placeholder", control.get("placeholder"), 100)
            _check_size("input max_length", control.get("max_length") or 4000, 4000)
            _check_text("input value", control.get("value"), control.get("max_length") or 4000)


def _check_menu(menu: Json) -> None:
    options = menu.get("options", [])
    _check_text("menu placeholder", menu.get("placeholder"), 150)
    _check_size("menu options", len(options), 25, least=max(menu.get("max_values", 1), 1))
    _check_distinct("option value", [option["value"] for option in options])
    for option in options:
        _check_text("option label", option["label"].strip(), 100, least=1)
        _check_text("option value", option["value"], 100, least=1)
        _check_text("option description", option.get("description"), 100)


def _check_text(what: str, text: str | None, most: int, least: int = 0) -> int:
    """Check a text's length and return it, in UTF-16 units: the stricter of the ways in which Discord may count."""
    length = len((text or "").encode("utf-16-le", "surrogatepass")) // 2
    _check_size(what, length, most, least)
    return length


def _check_size(what: str, size: int, most: int, least: int = 0) -> None:
    if not least <= size <= most:
        raise ErrorResponse(Error.INVALID_FORM, f"{what}: must be between {least} and {most} in length, not {size}")


def _check_distinct(what: str, values: Sequence[str]) -> None:
    if len(set(values)) != len(values):
        raise ErrorResponse(Error.INVALID_FORM, f"{what} cannot be duplicated")
