"""Making an atlas from turns' outcomes, and reading one back."""

import json
import re

from bot.atlas.document import write_atlas
from bot.atlas.model import AtlasSource, Moment
from bot.render.reports import Results


def atlas_of(rules, outcomes, edition, *, name="Tides", story="", files=None, pictures=None):
    moments = [Moment(one.state, Results(rules, one.state, one.record)) for one in outcomes]
    return write_atlas(AtlasSource(name, rules, story, moments, files or {}, pictures or {}), edition)


def contents_of(page):
    return json.loads(re.search(rb'<script id="contents" type="application/json">(.*?)</script>', page, re.DOTALL)[1])


def nations_by_turn(page):
    """For each stop of the slider, the nations' names by their numbers."""
    contents = contents_of(page)
    return [{one["id"]: one["name"] for one in contents["shelf"][frame["nations"]]} for frame in contents["frames"]]
