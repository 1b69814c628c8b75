"""What each call takes. The library, the client and the service all use these."""

from collections import Counter
from typing import Any, ClassVar, Literal, Self

from pydantic import (
    Base64Bytes,
    BaseModel,
    ConfigDict,
    Field,
    SkipValidation,
    model_validator,
)

from polyseme.errors import quoted
from polyseme.schema.instances import Instance, InstanceFields, Label, Name, Text
from polyseme.schema.options import (
    DEFAULT_MEASURE,
    ClueOptions,
    ClusterMethod,
    Composition,
    ContentTag,
    Count,
    DictionarySense,
    EncoderName,
    FeatureSet,
    Measure,
    PhraseKind,
    PreferenceModel,
    ThesaurusContexts,
)

_ENCODER = "`precise` is more accurate and far slower. It needs the extra `polyseme[precise]`."


class InstancesRequest(InstanceFields):
    """Holds `instances`, or the fields of one instance. `word` or `words` here serves them all."""

    model_config = ConfigDict(frozen=True, extra="forbid")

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


class TokenVectorRequest(InstancesRequest):
    clues: ClueOptions = ClueOptions()
    composition: Composition = "multiply"
    representation: Literal["token", "type", "compact"] = Field(
        "token", description="`type` ignores the context. `compact` is 256 dense numbers, for cosines."
    )
    format: Literal["dense", "sparse", "base64"] = Field("dense", description="`base64`: little-endian float32.")
    normalize: bool = Field(False, strict=True, description="Scale each vector to length 1.")
    dimensions: int = Field(10, ge=0, le=1000, strict=True, description="How many of the strongest to name.")
    encoder: EncoderName = Field("fast", description=_ENCODER)
    explain: bool = Field(True, strict=True, description="False leaves out clues and dimensions.")

    @model_validator(mode="after")
    def _compact_is_one_recipe(self) -> Self:
        if self.representation == "compact" and (self.clues != ClueOptions() or self.composition != "multiply"):
            raise ValueError("Compact vectors are all made one way, to be comparable. Leave out clues and composition")
        if self.representation != "compact" and self.encoder != "fast":
            raise ValueError("Only compact vectors come from an encoder. Ask for those, or leave out encoder")
        return self


class ClusterRequest(InstancesRequest):
    k: Count | Literal["auto"] = "auto"
    method: ClusterMethod = "blend"
    clues: ClueOptions | None = Field(None, description="By default, those that suit the method.")
    encoder: EncoderName = Field("fast", description=_ENCODER)


class DisambiguateRequest(InstancesRequest):
    model: str = Field("wordnet", min_length=1)
    domain: Name | None = Field(None, description="A domain's name, or `auto` to detect it for each text.")
    top: Count = Field(5, description="How many senses to list.")
    min_probability: float = Field(0, ge=0, le=1, strict=True, description="Under this, `sense` is null.")
    encoder: EncoderName | Literal["auto"] | None = Field(
        None,
        description=f"By default `fast`, or the one that your model was trained with. {_ENCODER} "
        "`auto` asks it only where the fast one is unsure.",
    )
    explain: bool = Field(True, strict=True, description="False leaves out clues, definitions and synonyms.")


class SubstitutesRequest(InstancesRequest):
    top: Count | None = Field(None, description="How many to list. By default 10, or all of an instance's candidates.")
    encoder: EncoderName = Field("fast", description=_ENCODER)


class LabelledRequest(InstancesRequest):
    labels: list[Label | None] | None = Field(  # type: ignore[assignment]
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
    encoder: EncoderName = Field("fast", description=_ENCODER)


class Request(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class ThesaurusRequest(Request):
    pos: ContentTag | None = Field(None, description="By default, the word's commonest.")
    k: int = Field(10, ge=1, le=500)
    domain: Name | None = None
    contexts: ThesaurusContexts | None = Field(None, description="By default relations, if the word has any.")


class SensesRequest(Request):
    pos: ContentTag | None = Field(None, description="By default, the word's commonest.")
    domain: Name | None = None
    dictionary: Name = "wordnet"
    measure: Measure = DEFAULT_MEASURE


class Pair(BaseModel):
    """Each side is a word or a phrase, as a string, or an instance. Other fields are ignored."""

    a: SkipValidation[Instance | str]
    b: SkipValidation[Instance | str]


class SimilarityRequest(Request):
    pairs: list[Pair]
    on_error: Literal["raise", "skip"] = Field("raise", description="`skip` lists bad pairs under `errors`.")
    encoder: EncoderName = Field("fast", description=_ENCODER)


class ReadFileRequest(Request):
    name: Name = Field(description="The file's name, whose suffix tells its format where the contents do not.")
    content: Base64Bytes
    text_column: Name | None = Field(None, description="The heading of the sentences, if not text or sentence.")
    encoding: Name | None = Field(None, description="Of a file that is not in Unicode.")
    ignore_columns: list[Name] = Field([], max_length=100, description="Headings that mean something else here.")
    word: Name | None = Field(None, description="The word that will be looked for, which `start` and `end` must mark.")


class DomainRequest(Request):
    text: Text


class PreferencesRequest(Request):
    relation: Name = Field("object", description="`object`, `subject`, or a preposition as in `prep_with`.")
    model: PreferenceModel = "distributional"
    domain: Name | None = None
    top: int = Field(10, ge=1, le=10_000, description="How many classes to list.")


class CompositionalityRequest(Request):
    kind: PhraseKind
    phrases: list[Name]


class DictionaryRequest(Request):
    senses: list[DictionarySense] = Field(min_length=1)

    @model_validator(mode="after")
    def _labels_differ(self) -> Self:
        [((lemma, _, label), count)] = Counter((s.headword, s.pos, s.label) for s in self.senses).most_common(1)
        if count > 1:
            raise ValueError(f"{quoted(lemma)} has the label {quoted(label)} {count} times. Give each sense its own")
        return self
