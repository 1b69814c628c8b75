"""What requests share."""

from typing import Any, ClassVar, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SkipValidation,
    model_validator,
)

from polyseme.schema.instances import Instance, InstanceFields

ENCODER_HELP = "`precise` is more accurate and far slower. It needs the extra `polyseme[precise]`."


class Request(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class InstancesRequest(InstanceFields):
    """Holds `instances`, or the fields of one instance. `word` or `words` here serves them all."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    # Each is checked later and by itself, so that a bad one can be skipped.
    instances: list[SkipValidation[Instance | str]] | None = None
    on_error: Literal["raise", "skip"] = Field("raise", description="`skip` lists bad instances under `errors`.")

    _beside_instances: ClassVar = frozenset({"word", "words"})

    @model_validator(mode="after")
    def _is_one_or_many(self) -> Self:
        given = self._instance_fields().keys()
        if self.instances is None and not given & {"text", "tokens"}:
            raise ValueError("Give instances, or the text or tokens of one instance")
        if self.instances is not None and (stray := sorted(given - self._beside_instances)):
            raise ValueError(f"Put {stray[0]} inside each instance. Only word and words can serve them all")
        if {"word", "words"} <= given:
            raise ValueError("Give either word or words")
        return self

    def unchecked_instances(self) -> list[Any]:
        return [self._instance_fields()] if self.instances is None else self.instances

    def _instance_fields(self) -> dict[str, Any]:
        fields = self.model_fields_set & InstanceFields.model_fields.keys()
        return {name: value for name in fields if (value := getattr(self, name)) is not None}
