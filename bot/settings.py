"""What a host can set, from the environment or a `.env` file."""

import base64
import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from rules.core.errors import Refused

NO_TOKEN = "There is no DISCORD_TOKEN in the environment or in .env"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TURNKEEPER_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        populate_by_name=True,
    )

    discord_token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    database_url: str = Field(default="turnkeeper.db", repr=False)
    backup_folder: Path | None = None
    """By default `backups`, beside a SQLite file or else in the working directory."""
    shard_count: int = Field(default=1, ge=1)
    shard_ids: Annotated[tuple[int, ...], NoDecode] = ()
    """Those that this process runs; by default, all."""
    messages_a_second: float = Field(default=40, gt=0)
    """For all processes together. Discord allows a bot 50 requests a second."""
    workers: int | None = Field(default=None, ge=0)
    """Processes for turns and pictures; by default, one a core. With 0 they run in the bot's, as commands do."""
    turn_seconds: float = Field(default=60, gt=0)
    """Of processor time."""
    worker_megabytes: int = Field(default=1024, ge=256)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @classmethod
    def read(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            problems = (
                f"TURNKEEPER_{str(one['loc'][0]).upper()}: {one['msg'].removeprefix('Value error, ')}."
                for one in error.errors()
            )
            raise Refused(" ".join(problems)) from None
        except UnicodeDecodeError:
            raise Refused(".env cannot be read. Save it as UTF-8.") from None

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip().strip("\"'").removeprefix("Bot ")

    def require_token(self) -> None:
        if not self.token:
            raise Refused(f"{NO_TOKEN}: copy one from your application's Bot page at https://discord.com/developers.")
        if not re.fullmatch(r"[!-~]+", self.token):
            raise Refused("DISCORD_TOKEN has a space or a stray character in it: copy it again.")

    def application_id(self) -> int:
        """The bot's id, which its token starts with in Base64."""
        self.require_token()
        try:
            return int(base64.b64decode(self.token.partition(".")[0] + "=="))
        except ValueError:
            raise Refused("DISCORD_TOKEN is not a bot token: copy it again from your application's Bot page.") from None

    def backups_of(self, database_file: Path | None) -> Path:
        return self.backup_folder or (database_file.parent if database_file else Path()) / "backups"

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_shard_ids(cls, given: object, info: ValidationInfo) -> tuple[int, ...]:
        ids = set[int]()
        count = info.data.get("shard_count", 1)
        for part in filter(None, re.split(r"[\s,\[\]()]+", str(given))):
            if not (span := re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part)):
                raise ValueError("Write shards as 0,1 or 4-7")
            first, last = sorted((int(span[1]), int(span[2] or span[1])))
            ids.update(range(first, last + 1))
        if ids and max(ids) >= count:
            raise ValueError(f"With TURNKEEPER_SHARD_COUNT={count}, shards are numbered 0 to {count - 1}")
        return tuple(sorted(ids or range(count)))

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_capitals(cls, given: object) -> str:
        return str(given).upper()
