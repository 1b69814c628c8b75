"""A sense of a dictionary, as a user or the supplement gives it."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from polyseme.schema.instances import Label, Many, Name, Tag


class DictionarySense(BaseModel):
    """One sense in a dictionary of a user's own. Other fields are ignored."""

    model_config = ConfigDict(frozen=True)

    lemma: Name
    pos: Tag | None = Field(None, description="Without it, the sense fits any part of speech.")
    label: Label
    definition: Annotated[str, Field(max_length=10_000)] = Field(
        "", description="Needed, unless the dictionary extends WordNet and the label is one of WordNet's."
    )
    hypernym: Name | None = Field(None, description="With `extends`: a more general synset, such as company.n.01.")
    examples: Many[Annotated[str, Field(max_length=10_000)]] = Field(
        [], description="Sentences that use the word. Square brackets may mark it."
    )

    @property
    def headword(self) -> str:
        """The lemma as it is looked up."""
        return " ".join(self.lemma.lower().replace("_", " ").split()) or self.lemma
