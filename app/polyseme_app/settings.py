"""The service's settings. Each is a flag of `polyseme serve`, and a POLYSEME_* variable."""

from pathlib import Path
from typing import Any

from pydantic import Field, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from polyseme.core.network import is_loopback
from polyseme.errors import InputError
from polyseme.schema.limits import Limits


class Settings(BaseSettings, Limits):
    model_config = SettingsConfigDict(env_prefix="POLYSEME_", env_ignore_empty=True, frozen=True)

    host: str = Field("127.0.0.1", min_length=1)
    port: int = Field(8000, ge=0, le=65535)
    workers: PositiveInt | None = None
    space: Path | None = None
    parser: str | None = None
    cache: Path | None = None
    home: Path | None = None
    api_key: SecretStr | None = Field(None, min_length=1)
    log_requests: bool = False
    max_worker_megabytes: PositiveInt = 480
    body_timeout: float = Field(30, gt=0, allow_inf_nan=False)

    @property
    def is_public(self) -> bool:
        """Whether anyone on the network may call."""
        return self.api_key is None and not is_loopback(self.host)

    @property
    def limits(self) -> Limits:
        return Limits(**{name: getattr(self, name) for name in Limits.model_fields})

    @property
    def locations(self) -> dict[str, Any]:
        """The arguments that say where an engine finds things."""
        return self.model_dump(mode="json", include={"space", "parser", "cache", "home"})


def load_settings(**flags: Any) -> Settings:
    """Flags that were given win over the environment."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as failure:
        error = failure.errors()[0]
        name = str(error["loc"][0])
        detail = f"--{name.replace('_', '-')} or POLYSEME_{name.upper()} is {error['input']!r}: {error['msg']}."
        raise InputError("invalid_setting", detail) from None
