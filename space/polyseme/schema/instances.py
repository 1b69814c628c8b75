"""An instance: a text and, optionally, the word meant in it."""

import unicodedata
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SkipValidation,
    StringConstraints,
    model_validator,
)

from polyseme.schema.tagsets import UniversalTag, universal_tag


def holds_spans(value: object) -> bool:
    """Whether this is a list of places in the text, each a list or an object."""
    return isinstance(value, list) and any(isinstance(item, list | dict) for item in value)


def is_turned_down(fields: object) -> bool:
    """Whether whoever labelled an instance rejected it or passed over it, as Prodigy records that."""
    return (
        isinstance(fields, dict) and isinstance(answer := fields.get("answer"), str) and answer in ("reject", "ignore")
    )


def _int_as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


Item = TypeVar("Item")
# Checking stops at the first wrong item: errors for millions of them would fill the memory.
Many = Annotated[list[Item], Field(fail_fast=True)]
# Any constraint also makes pydantic refuse lone surrogates.
Text = Annotated[str, StringConstraints(min_length=0)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
Label = Annotated[Name, BeforeValidator(_int_as_text, json_schema_input_type=str | int)]
Tag = Annotated[UniversalTag, BeforeValidator(universal_tag)]
Identifier = Annotated[str, StringConstraints(max_length=500)] | Annotated[int, Field(ge=-(2**63), lt=2**63)]


# Also the base of requests, which may hold one instance's fields directly.
class InstanceFields(BaseModel):
    model_config = ConfigDict(frozen=True, extra="ignore")

    text: Text | None = None
    tokens: Many[Text] | None = Field(None, description="In place of `text`; joined with single spaces.")
    word: Name | None = Field(None, description="A form or a lemma, in any case; may be several words.")
    words: Many[Name] | None = Field(None, description="Every use of any of these; none is no error.")
    occurrence: int | None = Field(None, ge=1, description="Which use of `word`, from 1.")
    start: int | None = Field(None, description="In code points.")
    end: int | None = Field(None, description="In code points, exclusive.")
    index: int | None = Field(None, description="The target's position in `tokens`, from 0.")
    id: Identifier | None = Field(None, description="Echoed in the answer.")
    lemma: Name | None = Field(None, description="Overrides the parser.")
    pos: Tag | None = Field(None, description="Overrides the parser.")
    candidates: Many[Name] | None = Field(None, max_length=1_000, description="For /substitutes: the words to rank.")
    label: Label | Many[Label] | None = Field(None, description="The sense, for training and scoring.")
    labels: Many[Label] | None = Field(None, description="Several senses, any of which is right.")
    # Checked where it is used, since to any other call it is a field of the user's own.
    group: SkipValidation[str | int | None] = Field(None, description="For /cluster: such as a year or a source.")


class Instance(InstanceFields):
    """A text and, optionally, the word meant in it. Other fields are ignored."""

    @model_validator(mode="before")
    @classmethod
    def _from_usual_forms(cls, value: Any) -> Any:
        """A bare string is a text. Labels that are spans, as annotation tools export them, are no senses."""
        if isinstance(value, dict) and (holds_spans(value.get("label")) or holds_spans(value.get("labels"))):
            return value | {field: None for field in ("label", "labels") if holds_spans(value.get(field))}
        return {"text": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if (self.text is None) == (self.tokens is None):
            raise ValueError("Give either text or tokens")
        if (self.start is None) != (self.end is None):
            raise ValueError("Give both start and end, or neither")
        if self.index is not None:
            if self.tokens is None or self.start is not None:
                raise ValueError("Give index with tokens, and without start and end")
            if not 0 <= self.index < len(self.tokens):
                raise ValueError(f"index is {self.index}, but there are {len(self.tokens)} tokens, counted from 0")
        if self.words is not None and self.names_one_word:
            raise ValueError("Give words alone, without word, index, or start and end")
        if self.occurrence is not None and (self.words is not None or self.span is not None):
            raise ValueError("Give occurrence with word alone, without words, index, or start and end")
        if self.label is not None and self.labels is not None:
            raise ValueError("Give either label or labels")
        return self

    @property
    def names_one_word(self) -> bool:
        return not (self.word is None and self.start is None and self.index is None)

    @property
    def content(self) -> str:
        """The text that offsets refer to."""
        return " ".join(self.tokens or ()) if self.text is None else self.text

    @property
    def span(self) -> tuple[int, int] | None:
        if self.index is not None and self.tokens is not None:
            start = sum(map(len, self.tokens[: self.index])) + self.index
            return start, start + len(self.tokens[self.index])
        return None if self.start is None or self.end is None else (self.start, self.end)

    @property
    def senses(self) -> list[str]:
        """The distinct labels, from `label` or `labels`."""
        return [self.label] if isinstance(self.label, str) else list(dict.fromkeys(self.label or self.labels or ()))


def label_key(label: str) -> str:
    """What two spellings of one label share: Unicode form, case, spacing and a final full stop are set aside."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).removesuffix(".")
