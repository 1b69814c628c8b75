"""Plain text, in which each line that is not blank is an instance."""

from collections.abc import Iterator

from polyseme.files.records import InputFile, Record


def read(file: InputFile) -> Iterator[Record]:
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            file.check_no_columns_named("plain text")
            sentence = line.rstrip("\r\n").removeprefix("\ufeff")
            yield Record({"text": sentence}, number, {"text": sentence}, is_plain=True)
