"""Reading a corpus as a stream of shards of text, each of whole paragraphs."""

import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import cast

from polyseme.errors import InputError
from polyseme.files.compression import OPENERS, READ_ERRORS
from polyseme.files.signatures import refuse_binary, refuse_other_text

SHARD_CHARACTERS = 12_000_000

_BLOCK = 1 << 18
_HEAD = 4096


def corpus_files(paths: Sequence[Path]) -> list[Path]:
    """The files named, and those below the folders named, each once. Hidden ones are passed over."""
    files: list[Path] = []
    for path in paths:
        if not path.exists():
            raise InputError("missing_corpus", f"{path} does not exist. Give a text file or a folder of them.")
        below = (file for file in sorted(path.rglob("*")) if file.is_file())
        visible = (file for file in below if not any(p.startswith(".") for p in file.relative_to(path).parts))
        files += visible if path.is_dir() else [path]
    return list({file.resolve(): file for file in files}.values())


def shards(files: Sequence[Path], advance: Callable[[int], None]) -> Iterator[str]:
    """The files' text in pieces of about SHARD_CHARACTERS. `advance` is told how many bytes each step has read."""
    blocks: list[str] = []
    size = 0
    for file in files:
        for block in _blocks(file, advance):
            blocks.append(block)
            size += len(block)
            if size >= SHARD_CHARACTERS:
                text = "".join(blocks)
                # A line longer than half a shard is cut at a space, so that memory stays bounded.
                cut = text.rfind("\n", size // 2) + 1 or text.rfind(" ", size // 2) + 1 or size
                yield text[:cut]
                blocks, size = [text[cut:]], size - cut
    yield "".join(blocks)


def _blocks(file: Path, advance: Callable[[int], None]) -> Iterator[str]:
    try:
        with file.open("rb") as raw:
            opener = OPENERS.get(file.suffix.lower())
            with opener(raw) if opener else raw as stream:
                head = cast(io.BufferedReader, stream).peek(_HEAD)
                refuse_binary(head, str(file))
                refuse_other_text(head.decode("utf-8-sig", "replace"), str(file))
                text, done = io.TextIOWrapper(stream, encoding="utf-8-sig"), 0
                while block := text.read(_BLOCK):
                    yield block
                    if raw.seekable():
                        advance(raw.tell() - done)
                        done = raw.tell()
    except UnicodeDecodeError as error:
        detail = f"{file} is not UTF-8 text. Save it as UTF-8, or leave it out of the corpus."
        raise InputError("unreadable_corpus", detail) from error
    except READ_ERRORS as error:
        detail = f"{file} cannot be read ({error}). Replace it, or leave it out of the corpus."
        raise InputError("unreadable_corpus", detail) from error
    yield "\n"
