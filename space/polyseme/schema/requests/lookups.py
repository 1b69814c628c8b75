"""Requests about a word or a phrase."""

from pydantic import (
    Field,
)

from polyseme.schema.instances import Many, Name, Text
from polyseme.schema.options import (
    ContentTag,
    PhraseKind,
    PreferenceModel,
    SenseMeasure,
    ThesaurusContexts,
)
from polyseme.schema.requests.base import Request


class ThesaurusRequest(Request):
    pos: ContentTag | None = Field(None, description="By default, the word's commonest.")
    k: int = Field(10, ge=1, le=500)
    domain: Name | None = None
    contexts: ThesaurusContexts | None = Field(None, description="By default relations, if the word has any.")


class SensesRequest(Request):
    pos: ContentTag | None = Field(None, description="By default, the word's commonest.")
    domain: Name | None = None
    dictionary: Name = "wordnet"
    measure: SenseMeasure = Field(
        "tagged", description="`tagged` needs counts of WordNet's senses. Without them, `distributional_lesk` answers."
    )


class DomainRequest(Request):
    text: Text


class PreferencesRequest(Request):
    relation: Name = Field("object", description="`object`, `subject`, or a preposition as in `prep_with`.")
    model: PreferenceModel = "distributional"
    domain: Name | None = None
    top: int = Field(10, ge=1, le=10_000, description="How many classes to list.")


class CompositionalityRequest(Request):
    kind: PhraseKind | None = Field(None, description="By default, the kind that each phrase most often is.")
    phrases: Many[Name]
    peers: int = Field(0, ge=0, le=20, description="How many phrases of the same verb or head to list beside each.")


class CollocationsRequest(Request):
    pos: ContentTag | None = Field(None, description="By default, the word's commonest.")
    domain: Name | None = None
    top: int = Field(10, ge=1, le=500, description="How many partners to list in each relation.")
