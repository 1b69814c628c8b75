"""Requests to read and write users' files."""

from typing import Annotated, Self

from pydantic import Base64Bytes, Field, model_validator

from polyseme.schema.instances import Many, Name, Text
from polyseme.schema.requests.base import Request

Cell = Text | Annotated[int, Field(ge=-(2**63), lt=2**63)] | float | None


class ReadFileRequest(Request):
    name: Name = Field(description="The file's name, whose suffix tells its format where the contents do not.")
    content: Base64Bytes
    text_column: Name | None = Field(None, description="The heading of the sentences, if not text or sentence.")
    label_column: Name | None = Field(None, description="The heading of the labels, if not label, sense or cluster.")
    group_column: Name | None = Field(None, description="The heading of the groups to compare, if not group.")
    sheet: Name | None = Field(None, description="Of a workbook in which several have sentences.")
    encoding: Name | None = Field(None, description="Of a file that is not in Unicode.")
    ignore_columns: Many[Name] = Field([], max_length=100, description="Headings that mean something else here.")
    word: Name | None = Field(None, description="The word that will be looked for, which `start` and `end` must mark.")
    only_word: bool = Field(
        False, strict=True, description="A record that marks another word than `word` loses its target and its label."
    )

    @model_validator(mode="after")
    def _has_word(self) -> Self:
        if self.only_word and self.word is None:
            raise ValueError("Give word with only_word")
        return self


class WriteFileRequest(ReadFileRequest):
    columns: dict[Name, Many[Cell]] = Field(
        min_length=1,
        max_length=100,
        description="The columns to add, by heading. Each has a value for every record that /read-file gives.",
    )
    records: Many[Annotated[int, Field(ge=0)]] | None = Field(
        None,
        description="The position of each value's record, from 0, where a record may have none or several. "
        "Its row is written once for each, and at least once.",
    )

    @model_validator(mode="after")
    def _is_a_table(self) -> Self:
        if len({len(values) for values in self.columns.values()}) > 1:
            raise ValueError("Give every column as many values")
        if len({heading.casefold().removeprefix("polyseme_") for heading in self.columns}) < len(self.columns):
            raise ValueError("Give each column a heading of its own")
        return self
