"""The base of everything that is stored or read from a file."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from rules.core.explanations import explain as explain

FactionId = str

Count = Annotated[int, Field(ge=0)]
Positive = Annotated[int, Field(ge=1)]
Percent = Annotated[int, Field(ge=0, le=100)]


class Model(BaseModel):
    """A record that a turn may change in place. It refuses unknown fields."""

    model_config = ConfigDict(extra="forbid")


class Frozen(BaseModel):
    """A record that never changes. It refuses unknown fields."""

    model_config = ConfigDict(extra="forbid", frozen=True)
