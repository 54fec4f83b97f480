"""Settings, from config.toml and the environment. config.example.toml documents each."""

import logging
import os
import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from bot.errors import SetupError

log = logging.getLogger(__name__)

_DEFAULT_PATH = Path("config.toml")
_PREFIX = "ICM_BOT_"
_TOML_HINT = "Text goes in straight quotes, true and false in lower case, and a path takes /."


def is_a_link(text: str) -> bool:
    """Whether Discord takes it for a link button. One that it refuses would lose the reply."""
    return len(text) <= 512 and bool(re.fullmatch(r"https?://[\w-]+(\.[\w-]+)+([:/?#]\S*)?", text))


def _not_a_switch(value: object) -> object:
    """As a number, false is 0: erase at once, where the host meant never."""
    if isinstance(value, bool):
        raise ValueError("it takes a number, not true or false")
    return value


_Number = Annotated[int, BeforeValidator(_not_a_switch)]


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX, env_ignore_empty=True, hide_input_in_errors=True, frozen=True
    )

    token: SecretStr = SecretStr("")
    database_url: SecretStr = SecretStr("sqlite:///icm-bot.db")
    shard_count: Annotated[_Number, Field(ge=1)] | None = None
    shard_ids: Annotated[list[_Number] | None, NoDecode] = None
    purge_after_days: Annotated[_Number, Field(ge=1, le=3650)] = 7
    erase_removed_after_days: Annotated[_Number, Field(ge=0, le=3650)] = 30
    requests_per_minute: Annotated[_Number, Field(ge=1)] = 40
    privacy_url: str = ""
    contact: Annotated[str, Field(max_length=200)] = ""
    charts: bool = True
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], *_: Any, **sources: PydanticBaseSettingsSource
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """The environment wins over the file, whose keys arrive as arguments."""
        return sources["env_settings"], sources["init_settings"]

    @field_validator("token", "database_url", "privacy_url", mode="before")
    @classmethod
    def _trimmed(cls, value: object) -> object:
        return value.strip().removeprefix("Bot ") if isinstance(value, str) else value

    @field_validator("log_level", mode="before")
    @classmethod
    def _lower_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed(cls, value: object) -> object:
        return value.strip("[] ").replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("privacy_url")
    @classmethod
    def _a_link(cls, value: str) -> str:
        if value and not is_a_link(value):
            raise ValueError("it takes a whole web address, starting with https://")
        return value

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        ids, allowed = self.shard_ids, range(self.shard_count or 0)
        if ids is not None and (not ids or len(set(ids) & set(allowed)) < len(ids)):
            raise ValueError("shard_ids must be distinct, from 0 to one less than shard_count")
        return self

    def holds(self, server: int) -> bool:
        """Whether a server's events come to this process, by Discord's sharding formula."""
        return not self.shard_ids or (server >> 22) % (self.shard_count or 1) in self.shard_ids

    def required_token(self) -> str:
        if not (token := self.token.get_secret_value()):
            raise SetupError("No token. Put it in config.toml as token, or set ICM_BOT_TOKEN.")
        if not token.isascii() or not token.isprintable():
            raise SetupError("The token holds characters that no token has. Copy it again.")
        return token


def load_config(path: Path | None) -> Config:
    """Read the named file, or config.toml if there is one."""
    _warn_of_misspelt_variables()
    source = path or _DEFAULT_PATH
    try:
        text = source.read_text("utf-8-sig") if path or source.exists() else ""
        return Config(
            **{key.lower().replace("-", "_"): value for key, value in tomllib.loads(text).items()}
        )
    except OSError as error:
        raise SetupError(f"Cannot read {source}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise SetupError(f"{source} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"{source} is not valid TOML: {error}. {_TOML_HINT}") from None
    except ValidationError as error:
        faults = [
            f"{fault['loc'][0]} is not a setting"
            if fault["type"] == "extra_forbidden"
            else ": ".join(
                [*map(str, fault["loc"][:1]), fault["msg"].removeprefix("Value error, ")]
            )
            for fault in error.errors()
        ]
        raise SetupError(f"Bad settings: {'; '.join(faults)}.") from None


def _warn_of_misspelt_variables() -> None:
    """A container platform may add variables with the same prefix, so none is refused."""
    known = [field.upper() for field in Config.model_fields]
    for variable in map(str.upper, os.environ):
        name = variable.removeprefix(_PREFIX)
        if name != variable and name not in known and (meant := get_close_matches(name, known)):
            log.warning("%s is not a setting. Did you mean %s%s?", variable, _PREFIX, meant[0])
