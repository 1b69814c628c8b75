"""How much one call may ask for."""

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from polyseme.core.json_size import has_more_containers, most_containers
from polyseme.errors import LimitError

_NO_LIMIT = 2**62
# A word to find takes some hundreds of bytes to hold. By default this allows about 200,000 of them.
_BODY_BYTES_FOR_A_CHARACTER, _LEAST_WORD_CHARACTERS = 16, 2**21


class Limits(BaseModel):
    """The service's defaults. Each is a setting of the same name."""

    model_config = ConfigDict(frozen=True)

    max_body_bytes: PositiveInt = Field(32 * 2**20, description="bytes in a request body")
    max_text_characters: PositiveInt = Field(200_000, description="characters in one text")
    max_instances: PositiveInt = Field(10_000, description="instances in a request")
    max_training_instances: PositiveInt = Field(50_000, description="instances to train on")
    max_training_bytes: PositiveInt = Field(500_000_000, description="bytes of features and weights in training")
    max_answer_values: PositiveInt = Field(50_000_000, description="values in one answer")
    max_waiting_requests: PositiveInt = Field(128, description="requests waiting for a worker")

    def check(self, name: str, amount: int) -> None:
        """Raise if `amount` is past the limit called `name`."""
        if amount > (limit := getattr(self, name)):
            raise _past(name, amount, str(Limits.model_fields[name].description), limit)

    def check_json(self, body: bytes) -> None:
        """Raise if a body would take far more memory, once decoded, than its size suggests."""
        if has_more_containers(body, most := most_containers(self.max_body_bytes)):
            raise _past("max_body_bytes", most + 1, "objects and lists in a request body", most)

    def check_words(self, characters: int) -> None:
        """Raise if the lists of `words` in a request are too long."""
        if characters > (most := max(self.max_body_bytes // _BODY_BYTES_FOR_A_CHARACTER, _LEAST_WORD_CHARACTERS)):
            raise _past("max_body_bytes", characters, "characters in the words to find", most)


def _past(name: str, amount: int, things: str, limit: int) -> LimitError:
    remedy = f"Send less at a time, or raise POLYSEME_{name.upper()}."
    return LimitError(name, f"There are at least {amount:,} {things}, and the limit is {limit:,}. {remedy}")


UNLIMITED = Limits(**dict.fromkeys(Limits.model_fields, _NO_LIMIT))
