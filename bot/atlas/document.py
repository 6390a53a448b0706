"""The HTML file: the page, its styles and scripts, and the contents as JSON."""

import gzip
import html
import json
import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template

from bot.atlas.contents import contents_of
from bot.atlas.model import AtlasSource, Edition, Json

_WEB = files(__package__) / "web"
_PLAIN_UP_TO = 4 * 2**20
_LAST_SCRIPT = "main.js"
_MODULE_SYNTAX = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)


def write_atlas(source: AtlasSource, edition: Edition) -> bytes:
    """Write an edition as one HTML file. It is a job for a worker process."""
    style = "\n".join(map(_read, _names_ending(".css")))
    script = _one_script()
    kind, contents = _embedded(contents_of(source, edition))
    page = Template(_read("page.html")).substitute(
        title=html.escape(source.name),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        contents=contents,
        contents_type=kind,
    )
    return page.encode()


def _read(name: str) -> str:
    return (_WEB / name).read_text(encoding="utf-8")


def _names_ending(suffix: str) -> list[str]:
    return sorted(file.name for file in _WEB.iterdir() if file.name.endswith(suffix))


def _one_script() -> str:
    """The modules joined, since a page that loads nothing can import nothing. Only the last does anything at once."""
    names = sorted(_names_ending(".js"), key=lambda name: name == _LAST_SCRIPT)
    return "\n".join(_MODULE_SYNTAX.sub("", _read(name)) for name in names)


def _hash(text: str) -> str:
    """The text's hash for the page's security policy, under which nothing else may run."""
    return b64encode(sha256(text.encode()).digest()).decode()


def _embedded(contents: Json) -> tuple[str, str]:
    """A media type and the text. It is left plain while it is small, so that anyone can see what the file holds."""
    text = json.dumps(contents, ensure_ascii=False, separators=(",", ":"))
    data = text.replace("<", "\\u003c").encode(errors="replace")
    if len(data) <= _PLAIN_UP_TO:
        return "application/json", data.decode()
    return "application/gzip", b64encode(gzip.compress(data, 6, mtime=0)).decode()
