"""Requests for senses, substitutes and similarity, and to store a dictionary."""

from collections import Counter
from typing import Literal, Self

from pydantic import (
    BaseModel,
    Field,
    SkipValidation,
    model_validator,
)

from polyseme.errors import quoted
from polyseme.schema.dictionaries import DictionarySense
from polyseme.schema.instances import Instance, Many, Name
from polyseme.schema.options import Count, EncoderName
from polyseme.schema.requests.base import ENCODER_HELP, InstancesRequest, Request

# Every sense of a word is scored for each of its uses. WordNet gives one at most 75.
MOST_SENSES_OF_A_WORD = 5_000


class DisambiguateRequest(InstancesRequest):
    model: str = Field("wordnet", min_length=1)
    domain: Name | None = Field(None, description="A domain's name, or `auto` to detect it for each text.")
    top: Count = Field(5, description="How many senses to list.")
    min_probability: float = Field(0, ge=0, le=1, strict=True, description="Under this, `sense` is null.")
    granularity: Literal["fine", "coarse"] = Field("fine", description="`coarse` groups WordNet's senses.")
    supplement: bool = Field(True, strict=True, description="False gives WordNet 3.0 alone, without today's senses.")
    max_novelty: float = Field(
        1, ge=0, le=1, strict=True, description="With a model of yours: over this, `sense` is null."
    )
    encoder: EncoderName | Literal["auto"] | None = Field(
        None,
        description=f"By default `fast`, or the one that your model was trained with. {ENCODER_HELP} "
        "`auto` asks it only where the fast one is unsure.",
    )
    explain: bool = Field(True, strict=True, description="False leaves out clues, definitions and synonyms.")


class SubstitutesRequest(InstancesRequest):
    top: Count | None = Field(None, description="How many to list. By default 10, or all of an instance's candidates.")
    domain: Name | None = Field(None, description="A domain's name, or `auto` to detect it for each text.")
    encoder: EncoderName = Field("fast", description=ENCODER_HELP)


class Pair(BaseModel):
    """Each side is a word or a phrase, as a string, or an instance. Other fields are ignored."""

    a: SkipValidation[Instance | str]
    b: SkipValidation[Instance | str]


class SimilarityRequest(Request):
    pairs: Many[Pair]
    on_error: Literal["raise", "skip"] = Field("raise", description="`skip` lists bad pairs under `errors`.")
    encoder: EncoderName = Field("fast", description=ENCODER_HELP)


class DictionaryRequest(Request):
    senses: Many[DictionarySense] = Field(min_length=1)
    extends: Literal["wordnet"] | None = Field(
        None, description="Its senses compete with WordNet's, and every other word is tagged as usual."
    )

    @model_validator(mode="after")
    def _senses_are_distinct(self) -> Self:
        [((lemma, _, label), count)] = Counter((s.headword, s.pos, s.label) for s in self.senses).most_common(1)
        if count > 1:
            raise ValueError(f"{quoted(lemma)} has the label {quoted(label)} {count} times. Give each sense its own")
        [(lemma, count)] = Counter(sense.headword for sense in self.senses).most_common(1)
        if count > MOST_SENSES_OF_A_WORD:
            detail = f"{quoted(lemma)} has {count:,} senses, and the limit is {MOST_SENSES_OF_A_WORD:,}"
            raise ValueError(f"{detail}. Check that lemma holds the word, and put its sentences under examples")
        if not self.extends and (bare := [sense for sense in self.senses if not sense.definition.strip()]):
            raise ValueError(f"{quoted(bare[0].label)} of {quoted(bare[0].lemma)} has no definition. Give it one")
        return self
