"""Requests about users' models."""

from typing import ClassVar, Literal, Self

from pydantic import (
    Field,
    model_validator,
)

from polyseme.schema.instances import Label, Many
from polyseme.schema.options import (
    ClueOptions,
    EncoderName,
    FeatureSet,
)
from polyseme.schema.requests.base import ENCODER_HELP, InstancesRequest


class LabelledRequest(InstancesRequest):
    labels: Many[Label | None] | None = Field(  # type: ignore[assignment]
        None,
        description="Beside `instances`: one for each, such as a clustering's. Null leaves that one out.",
    )
    _beside_instances: ClassVar = frozenset({"word", "words", "labels"})

    @model_validator(mode="after")
    def _has_a_label_for_each(self) -> Self:
        if self.instances is not None and self.labels is not None and len(self.labels) != len(self.instances):
            raise ValueError(f"There are {len(self.labels)} labels for {len(self.instances)} instances. Give one each")
        return self


class TrainRequest(LabelledRequest):
    features: FeatureSet = "blend"
    clues: ClueOptions | None = Field(None, description="By default, those that suit the features.")
    pooled: bool = Field(False, strict=True, description="One classifier and one set of labels for all words.")
    encoder: EncoderName = Field("fast", description=ENCODER_HELP)


class EvaluateRequest(LabelledRequest):
    encoder: EncoderName | Literal["auto"] | None = Field(None, description="As for /disambiguate.")
    supplement: bool = Field(True, strict=True, description="As for /disambiguate.")
    min_probability: float = Field(0, ge=0, le=1, strict=True, description="Under this, a use gets no sense.")
    max_novelty: float = Field(1, ge=0, le=1, strict=True, description="Over this, a use gets no sense.")


class SuggestRequest(InstancesRequest):
    count: int = Field(20, ge=1, le=1_000, strict=True, description="How many uses to suggest.")
