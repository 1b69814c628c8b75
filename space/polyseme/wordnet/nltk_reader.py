"""Reading WordNet's synsets with NLTK. Only the compilation imports this, since NLTK is slow to import."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

Address = tuple[str, int]
"""A synset's letter, which is "a" for a satellite adjective too, and its offset in that letter's data file."""


class Synset(NamedTuple):
    """`kind` is its letter, or "s" for a satellite. `pointers` are by symbol, such as "@", and include its words'."""

    address: Address
    kind: str
    lexfile: int
    words: list[str]
    pointers: list[tuple[str, Address]]
    frames: set[int]


def read_synsets(files: Mapping[str, bytes], letters: str) -> list[Synset]:
    """Every synset of these parts of speech, in the order of the files."""
    lexfiles = {name: int(number) for number, name, _ in map(str.split, files["lexnames"].decode().splitlines())}
    with _reader(files) as reader:
        return [_synset(synset, lexfiles) for letter in letters for synset in reader.all_synsets(letter)]


def _synset(synset: Any, lexfiles: Mapping[str, int]) -> Synset:
    # NLTK has a public method for most kinds of pointer, but not for all, and none that lists them.
    pointers = [
        (symbol, _address(kind, offset))
        for symbol, targets in [
            *synset._pointers.items(),
            *((symbol, targets) for (_, symbol), targets in synset._lemma_pointers.items()),
        ]
        for kind, offset, *_ in targets
    ]
    return Synset(
        address=_address(synset.pos(), synset.offset()),
        kind=synset.pos(),
        lexfile=lexfiles[synset.lexname()],
        words=synset.lemma_names(),
        # NLTK keeps them in sets, whose order differs from one process to the next.
        pointers=sorted(pointers),
        frames={frame for lemma in synset.lemmas() for frame in lemma.frame_ids()},
    )


def _address(kind: str, offset: int) -> Address:
    return "a" if kind == "s" else kind, offset


@contextmanager
def _reader(files: Mapping[str, bytes]) -> Iterator[Any]:
    with TemporaryDirectory() as folder, ExitStack() as stack:

        class Reader(WordNetCorpusReader):  # type: ignore[misc]
            def open(self, file: str) -> Any:
                """NLTK never closes its data files."""
                return stack.enter_context(closing(super().open(file)))

            def map_wn(self, version: str = "wordnet") -> None:
                """Only other languages need this map, and making it needs a copy of WordNet installed in NLTK."""

        for name, contents in files.items():
            Path(folder, name).write_bytes(contents)
        # NLTK reads only from the folders on its path.
        nltk.data.path.append(folder)
        stack.callback(nltk.data.path.remove, folder)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The multilingual functions")
            reader = Reader(folder, omw_reader=None)
        yield reader
