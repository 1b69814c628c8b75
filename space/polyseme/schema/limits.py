"""How much one call may ask for."""

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from polyseme.errors import LimitError

_NO_LIMIT = 2**62


class Limits(BaseModel):
    """The service's defaults. Each is a setting of the same name."""

    model_config = ConfigDict(frozen=True)

    max_body_bytes: PositiveInt = Field(32 * 2**20, description="bytes in a request body")
    max_text_characters: PositiveInt = Field(200_000, description="characters in one text")
    max_instances: PositiveInt = Field(10_000, description="instances in a request")
    max_training_instances: PositiveInt = Field(50_000, description="instances to train on")
    max_answer_values: PositiveInt = Field(50_000_000, description="values in one answer")
    max_waiting_requests: PositiveInt = Field(128, description="requests waiting for a worker")

    def check(self, name: str, amount: int) -> None:
        """Raise if `amount` is past the limit called `name`."""
        limit = getattr(self, name)
        if amount > limit:
            raise LimitError(
                name,
                f"There are at least {amount:,} {Limits.model_fields[name].description}, and the limit is "
                f"{limit:,}. Send less at a time, or raise POLYSEME_{name.upper()}.",
            )


UNLIMITED = Limits(**dict.fromkeys(Limits.model_fields, _NO_LIMIT))
