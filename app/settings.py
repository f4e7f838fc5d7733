"""Settings, from the environment or a `.env` file in the working folder."""

import difflib
import io
import logging
import os
import re
from collections.abc import Mapping
from email.utils import parseaddr
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PrivateAttr, ValidationError

from app import textfiles
from app.input_limits import SETTINGS_FILE, OverLimit

PREFIX = "MURANO_"
DEFAULT_POOL_SIZE = 10
logger = logging.getLogger(__name__)


class SettingsError(Exception):
    pass


def _url_validator(*schemes: str, needs_host: bool = True) -> AfterValidator:
    def check(text: str) -> str:
        parts = urlsplit(text)
        # Accessing `.port` raises ValueError if the port is invalid.
        if parts.scheme not in schemes or (needs_host and not parts.hostname) or parts.port == 0:
            raise ValueError
        if needs_host:
            _require_domain(parts.hostname or "")
        return text

    return AfterValidator(check)


def _require_domain(name: str) -> None:
    # The IDNA codec raises for an empty or overlong label.
    if not name.encode("idna"):
        raise ValueError


def _check_sender(text: str) -> str:
    mailbox, _, domain = parseaddr(text)[1].rpartition("@")
    if not (mailbox and mailbox.isascii()):
        raise ValueError
    _require_domain(domain)
    return text


def _normalize_origin(text: str) -> str:
    if not re.fullmatch(r"https?://[^/?#@\s]+/?", text, re.IGNORECASE):
        raise ValueError
    # Normalise it as a browser does, because the Origin header of a POST is compared with it.
    origin = text.rstrip("/").lower()
    return origin.removesuffix(":443" if origin.startswith("https") else ":80")


def _expand_path(path: Path) -> Path:
    # Expand variables and `~` as a shell does, or a new, empty site would be created in a folder named “$HOME”.
    try:
        return Path(os.path.expandvars(path)).expanduser()
    except RuntimeError:
        raise ValueError from None


def _reject_in_memory(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme == "sqlite" and (parts.netloc or parts.path.lstrip("/") in ("", ":memory:")):
        raise ValueError
    return url


_LOWER = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
_DatabaseUrl = Annotated[
    str, _url_validator("postgresql", "postgres", "sqlite", needs_host=False), AfterValidator(_reject_in_memory)
]


class Settings(BaseModel):
    """A field's description finishes the sentence "It must be…"."""

    model_config = ConfigDict(frozen=True)

    data_dir: Annotated[Path, AfterValidator(_expand_path)] = Field(
        default_factory=lambda: user_data_path("murano", appauthor=False), description="a folder"
    )
    database_url: _DatabaseUrl | None = Field(
        default=None,
        description="like postgresql://user:password@host:5432/name (percent-encode the password), or unset for SQLite",
    )
    database_pool_size: int = Field(default=DEFAULT_POOL_SIZE, ge=2, le=100, description="a whole number from 2 to 100")
    backup_dir: Annotated[Path, AfterValidator(_expand_path)] | None = Field(default=None, description="a folder")
    backup_hours: float | None = Field(
        default=None, ge=0, le=8760, description="a number of hours up to 8760, or 0 for no scheduled backups"
    )
    backup_keep: int = Field(default=7, ge=1, le=1000, description="a whole number from 1 to 1000")
    base_url: Annotated[str, _url_validator("http", "https"), AfterValidator(_normalize_origin)] | None = Field(
        default=None, description="an address without a path, like https://murano.example.org"
    )
    smtp_url: Annotated[str, _url_validator("smtp", "smtp+starttls", "smtps")] | None = Field(
        default=None, description="like smtp+starttls://user:password@host:587 (or smtp://, smtps://)"
    )
    mail_from: Annotated[str, AfterValidator(_check_sender)] | None = Field(
        default=None, description="a mail address, like murano@example.org"
    )
    notice_delay_seconds: float = Field(
        default=120, ge=0, allow_inf_nan=False, description="a number of seconds, 0 or more"
    )
    allow_private_receivers: bool = Field(default=False, description="on or off")
    metrics_token: str | None = Field(default=None, min_length=16, description="at least 16 characters long")
    log_format: Annotated[Literal["text", "json"], _LOWER] = Field(default="text", description="text or json")
    log_level: Annotated[Literal["info", "warning", "error"], _LOWER] = Field(
        default="warning", description="info, warning or error"
    )
    bot_pause_seconds: float = Field(default=0.6, ge=0, le=60, description="a number of seconds from 0 to 60")
    rate_limits: bool = Field(default=True, description="on or off")
    htmx_source: Annotated[Literal["static", "cdn"], _LOWER] = Field(default="static", description="static or cdn")

    _served_url: str = PrivateAttr("http://localhost:8000")

    def served_at(self, address: str, for_all_links: bool) -> Self:
        """Returns a copy that knows the server's address.

        Unless `for_all_links` is set, a link that is built during a request still uses that request's address.
        """
        settings = self.model_copy(update={"base_url": address} if for_all_links else {})
        settings._served_url = address
        return settings

    @property
    def public_url(self) -> str:
        """The base URL for links that are built outside a request."""
        return self.base_url or self._served_url

    @property
    def uses_postgres(self) -> bool:
        return self.database_url is not None and self.database_url.lower().startswith("postgres")


def load_settings(environment: Mapping[str, str] = os.environ, env_file: Path = Path(".env")) -> Settings:
    given = {
        name.removeprefix(PREFIX).lower(): value.strip()
        for name, value in {**_read_env_file(env_file), **environment}.items()
        if name.startswith(PREFIX) and value.strip()
    }
    for name in given.keys() - Settings.model_fields.keys():
        for near in difflib.get_close_matches(name, Settings.model_fields, n=1, cutoff=0.8):
            logger.warning("%s is not a setting, and is ignored. Did you mean %s?", _env_name(name), _env_name(near))
    for name in Settings.model_fields:
        _check_characters(name, given.get(name, ""))
    try:
        return Settings.model_validate(given)
    except ValidationError as error:
        # The message omits the value, which may contain a password.
        field = str(error.errors()[0]["loc"][0])
        raise SettingsError(f"{_env_name(field)} must be {Settings.model_fields[field].description}.") from None


def _check_characters(field: str, value: str) -> None:
    if re.search(r"[\x00-\x1f]", value):
        raise SettingsError(
            f"{_env_name(field)} must be free of control characters. "
            "In .env, a backslash between double quotes makes one: use single quotes."
        )
    try:
        os.fsencode(value)
    except UnicodeEncodeError:
        raise SettingsError(f"{_env_name(field)} must be text that this locale can write. Set LANG=C.UTF-8.") from None
    if value.startswith(tuple("“”„‘’")):
        raise SettingsError(f"{_env_name(field)} must be in straight quotes, or in none.")


def _env_name(field: str) -> str:
    return PREFIX + field.upper()


def _read_env_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        with path.open("rb") as file:
            data = file.read(SETTINGS_FILE.max_bytes + 1)
        SETTINGS_FILE.check_separated(data, b"\n")
        text = textfiles.decode(data)
    except OverLimit as refusal:
        raise SettingsError(f"Cannot read {path}. {refusal}") from None
    except (OSError, UnicodeDecodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "save it as UTF-8"
        raise SettingsError(f"Cannot read {path}: {cause}.") from None
    values = {}
    for line in parse_stream(io.StringIO(text, newline=None)):
        if line.error or (line.key and line.value is None):
            # The parser's line number points at the blank lines before the entry, so skip them.
            source, number = line.original
            number += source.removesuffix(source.lstrip()).count("\n")
            raise SettingsError(f"Line {number} of {path} must look like NAME=value.")
        if line.key:
            values[line.key.upper()] = line.value or ""
    return values
