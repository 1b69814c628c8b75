"""What each call takes. The library, the client and the service all use these."""

from collections import Counter
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import (
    Base64Bytes,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SkipValidation,
    ValidationError,
    model_validator,
)

from polyseme.errors import InputError, quoted
from polyseme.schema.instances import Instance, InstanceFields, Label, Name, Tag, Text
from polyseme.schema.tagsets import universal_tag

Filter = Literal["none", "content", "nostop", "maxzero", "discsubs"]
Composition = Literal["multiply", "add"]
ClusterMethod = Literal["blend", "token_averaging", "type_averaging", "local_features"]
FeatureSet = Literal["blend", "token_vector", "type_vector", "type_averaging", "brown_clusters", "none"]
Measure = Literal["jcn", "lesk", "distributional_lesk"]
PhraseKind = Literal["phrasal_verb", "verb_object", "compound"]
PreferenceModel = Literal["distributional", "wordnet_types", "tree_cut", "resnik"]
ContentTag = Annotated[Literal["NOUN", "VERB", "ADJ", "ADV", "PROPN"], BeforeValidator(universal_tag)]
Count = Annotated[int, Field(ge=1, le=1_000_000, strict=True)]

DEFAULT_MEASURE: Measure = "distributional_lesk"
SCORING_FILTERS = ("maxzero", "discsubs")

Model = TypeVar("Model", bound=BaseModel)


class ClueOptions(BaseModel):
    """Which words of the sentence are composed with the target."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    max_path: int = Field(3, ge=1, le=4, strict=True, description="The longest dependency path to a clue.")
    filter: Filter = "none"
    top: Count | Literal["weighted"] | None = Field(
        None, description="With a scoring filter: the best n clues, or all, weighted by 1/rank (the default)."
    )

    @model_validator(mode="after")
    def _top_has_scores(self) -> Self:
        if self.top is not None and self.filter not in SCORING_FILTERS:
            scoring = " or ".join(SCORING_FILTERS)
            raise ValueError(f"The filter {self.filter} gives no scores to rank by. Use {scoring}, or leave out top")
        return self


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

    @model_validator(mode="after")
    def _compact_is_one_recipe(self) -> Self:
        if self.representation == "compact" and (self.clues != ClueOptions() or self.composition != "multiply"):
            raise ValueError("Compact vectors are all made one way, to be comparable. Leave out clues and composition")
        return self


class ClusterRequest(InstancesRequest):
    k: Count | Literal["auto"] = "auto"
    method: ClusterMethod = "blend"
    clues: ClueOptions | None = Field(None, description="By default, those that suit the method.")


class DisambiguateRequest(InstancesRequest):
    model: str = Field("wordnet", min_length=1)
    domain: Name | None = Field(None, description="A domain's name, or `auto` to detect it for each text.")
    top: Count = Field(5, description="How many senses to list.")
    min_probability: float = Field(0, ge=0, le=1, strict=True, description="Under this, `sense` is null.")


class SubstitutesRequest(InstancesRequest):
    top: Count | None = Field(None, description="How many to list. By default 10, or all of an instance's candidates.")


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


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class ThesaurusRequest(Options):
    pos: ContentTag | None = Field(None, description="By default, the word's commonest.")
    k: int = Field(10, ge=1, le=500)
    domain: Name | None = None
    contexts: Literal["relations", "proximity"] | None = Field(
        None, description="By default relations, if the word has any."
    )


class SensesRequest(Options):
    pos: ContentTag | None = Field(None, description="By default, the word's commonest.")
    domain: Name | None = None
    dictionary: Name = "wordnet"
    measure: Measure = DEFAULT_MEASURE


class Pair(BaseModel):
    """Each side is a word or a phrase, as a string, or an instance. Other fields are ignored."""

    a: SkipValidation[Instance | str]
    b: SkipValidation[Instance | str]


class SimilarityRequest(Options):
    pairs: list[Pair]
    on_error: Literal["raise", "skip"] = Field("raise", description="`skip` lists bad pairs under `errors`.")


class ReadFileRequest(Options):
    name: Name = Field(description="The file's name, whose suffix tells its format where the contents do not.")
    content: Base64Bytes
    text_column: Name | None = Field(None, description="The heading of the sentences, if not text or sentence.")
    encoding: Name | None = Field(None, description="Of a file that is not in Unicode.")
    ignore_columns: list[Name] = Field([], max_length=100, description="Headings that mean something else here.")
    word: Name | None = Field(None, description="The word that will be looked for, which `start` and `end` must mark.")


class DomainRequest(Options):
    text: Text


class PreferencesRequest(Options):
    relation: Name = Field("object", description="`object`, `subject`, or a preposition as in `prep_with`.")
    model: PreferenceModel = "distributional"
    domain: Name | None = None
    top: int = Field(10, ge=1, le=10_000, description="How many classes to list.")


class CompositionalityRequest(Options):
    kind: PhraseKind
    phrases: list[Name]


class DictionarySense(BaseModel):
    """Other fields are ignored."""

    model_config = ConfigDict(frozen=True)

    lemma: Name
    pos: Tag | None = Field(None, description="Without it, the sense fits any part of speech.")
    label: Label
    definition: Annotated[str, Field(min_length=1, max_length=10_000)]
    examples: list[Annotated[str, Field(max_length=10_000)]] = []

    @property
    def headword(self) -> str:
        """The lemma as it is looked up."""
        return " ".join(self.lemma.lower().replace("_", " ").split()) or self.lemma


class DictionaryRequest(Options):
    senses: list[DictionarySense] = Field(min_length=1)

    @model_validator(mode="after")
    def _labels_differ(self) -> Self:
        [((lemma, _, label), count)] = Counter((s.headword, s.pos, s.label) for s in self.senses).most_common(1)
        if count > 1:
            raise ValueError(f"{quoted(lemma)} has the label {quoted(label)} {count} times. Give each sense its own")
        return self


def checked(model: type[Model], value: Any) -> Model:
    """Validate, and put the first thing wrong into one plain sentence."""
    try:
        return model.model_validate(value)
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    # A misspelt option explains whatever else is wrong.
    error = min(errors, key=lambda error: error["type"] != "extra_forbidden")
    field = _field(error["loc"])
    if error["type"] == "extra_forbidden":
        owner = ClueOptions if len(error["loc"]) > 1 else model
        known = [
            name
            for name in owner.model_fields
            if not (issubclass(owner, InstanceFields) and name in InstanceFields.model_fields)
        ]
        raise InputError("unknown_field", f"{quoted(field)} is not an option. The options are {', '.join(known)}.")
    if error["type"] == "value_error":
        raise InputError("invalid_field", f"{error['msg'].removeprefix('Value error, ')}.")
    if error["type"] == "missing":
        raise InputError("invalid_field", f"{field} is missing. It is required.")
    value = error["input"]
    shown = quoted(value) if isinstance(value, str) else f"a {type(value).__name__}"
    if value is None or isinstance(value, int | float):
        shown = "null" if value is None else f"{value}"[:30]
    if not field:
        raise InputError("invalid_field", f"Expected an object, not {shown}.")
    wanted = [e["msg"].removeprefix("Input ") for e in errors if _field(e["loc"]) == field]
    raise InputError("invalid_field", f"{field} is {shown}, but {', or '.join(wanted)}.")


def _field(location: tuple[int | str, ...]) -> str:
    """A field's dotted name, without pydantic's names for the members of a union."""
    steps = [str(step) for step in location]
    return ".".join(steps[:1] + [s for s in steps[1:] if "[" not in s and "constrained" not in s])
