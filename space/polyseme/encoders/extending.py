"""An encoder whose inventory has senses added: the supplement's, a user's dictionary's, or both."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType

import numpy as np
from pydantic import TypeAdapter

from polyseme.core.arrays import Array, unit
from polyseme.encoders import placing
from polyseme.encoders.inventory import SenseInventory
from polyseme.encoders.placements import Placements
from polyseme.encoders.protocol import Encode, Encoder
from polyseme.errors import InputError, LimitError, quoted
from polyseme.files.dictionary_tables import read_dictionary
from polyseme.schema.dictionaries import DictionarySense
from polyseme.store import hdf5
from polyseme.store.folders import BUNDLED
from polyseme.text.contexts import Contexts
from polyseme.text.parser import Parser
from polyseme.wordnet import extension
from polyseme.wordnet.candidates import CandidateFinder
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.extension import AddedSense, ExtendedWordNet, added_sense

SUPPLEMENT = BUNDLED / "supplement.tsv"

# A sense of the supplement gives way to a user's whose topic is this like its own.
_SAME_TOPIC = 0.55
# Each sense takes 4 kB in every worker, and as much again for each use of its word in a batch.
_MOST_SENSES, _MOST_OF_A_WORD = 10_000, 50

_SortedOut = tuple[list[AddedSense], list[DictionarySense]]


@dataclass(frozen=True)
class Additions:
    """New senses with their placements, and `contrasts`, which give more examples of WordNet's senses."""

    senses: Sequence[AddedSense]
    contrasts: Sequence[DictionarySense]
    placements: Placements


@dataclass(frozen=True, eq=False)
class ExtendedEncoder:
    encoder: Encoder
    inventory: SenseInventory

    def read(self, contexts: Contexts, *, explain: bool) -> Encode:
        return self.encoder.read(contexts, explain=explain)


def extended(inventory: SenseInventory, additions: Additions, parser: Parser) -> SenseInventory:
    wordnet = ExtendedWordNet(inventory.wordnet, additions.senses)
    finder = CandidateFinder(wordnet, parser.morphology, inventory.finder.recogniser)
    return replace(inventory, wordnet=wordnet, finder=finder, placements=additions.placements)


def sorted_out(senses: Sequence[DictionarySense], wordnet: WordNet) -> _SortedOut:
    """The new senses, and those that only give examples of WordNet's."""
    found = [added_sense(wordnet, sense) for sense in senses]
    return list(filter(None, found)), [sense for sense, added in zip(senses, found, strict=True) if not added]


def read_supplement() -> list[DictionarySense]:
    with SUPPLEMENT.open("rb") as file:
        return read_dictionary(file, SUPPLEMENT.name)


def supplement_digest() -> str:
    """Of the file, and of the code that places its senses."""
    return _digest_with(placing)


def _digest_with(code: ModuleType) -> str:
    return hashlib.sha256(SUPPLEMENT.read_bytes() + Path(str(code.__file__)).read_bytes()).hexdigest()[:16]


def load_supplement(encoder: Encoder, parser: Parser, fingerprint: str) -> Additions:
    """It is placed once, into the cache. `fingerprint` is the encoder's."""
    wordnet = encoder.inventory.wordnet
    added, contrasts = _sorted_supplement(wordnet)
    arrays = hdf5.derived(
        wordnet.cache / f"supplement-{supplement_digest()}-{fingerprint}.h5",
        lambda: placing.place(added, contrasts, encoder, parser, is_users=False)._asdict(),
    )
    return Additions(added, contrasts, Placements(**arrays))


def _sorted_supplement(wordnet: WordNet) -> _SortedOut:
    """From the cache, since reading the table and checking it against WordNet would slow every start."""
    adapter = TypeAdapter(_SortedOut)

    def derive() -> dict[str, Array]:
        return {"json": np.frombuffer(adapter.dump_json(sorted_out(read_supplement(), wordnet)), np.uint8)}

    arrays = hdf5.derived(wordnet.cache / f"supplement-senses-{_digest_with(extension)}.h5", derive)
    return adapter.validate_json(arrays["json"].tobytes())


def check_additions(senses: Sequence[DictionarySense], wordnet: WordNet, parser: Parser) -> None:
    [(word, most)] = Counter(sense.headword for sense in senses).most_common(1)
    if most > _MOST_OF_A_WORD or len(senses) > _MOST_SENSES:
        detail = (
            f"There are {len(senses):,} senses, {most:,} of them of {quoted(word)}. A dictionary that extends WordNet"
        )
        limits = f"may have {_MOST_SENSES:,}, and {_MOST_OF_A_WORD} of one word. Give fewer, or leave out extends."
        raise LimitError("too_many_senses", f"{detail} {limits}")
    added, contrasts = sorted_out(senses, wordnet)
    words = {word for sense in added for word in placing.headwords(sense.given.headword, parser)}
    if idle := [sense for sense in contrasts if sense.headword not in words]:
        detail = f"{quoted(idle[0].label)} is WordNet's, and its examples serve only against a new sense of"
        raise InputError("invalid_field", f"{detail} {quoted(idle[0].lemma)}. Add one, or leave this out.")


def users_additions(
    senses: Sequence[DictionarySense], encoder: Encoder, parser: Parser, supplement: Additions | None
) -> Additions:
    """A user's senses, and those of the supplement that they do not replace by their label or their meaning."""
    added, contrasts = sorted_out(senses, encoder.inventory.wordnet)
    contrasts += supplement.contrasts if supplement else []
    placements = placing.place(added, contrasts, encoder, parser, is_users=True)
    if not supplement:
        return Additions(added, contrasts, placements)
    users: dict[tuple[str, str], list[int]] = {}
    for at, sense in enumerate(added):
        users.setdefault((sense.given.headword, sense.letter), []).append(at)
    ours, theirs = (unit(own.definitions + own.topics) for own in (supplement.placements, placements))

    def is_replaced(at: int, sense: AddedSense) -> bool:
        rivals = users.get((sense.given.headword, sense.letter), [])
        return any(added[n].given.label == sense.given.label or ours[at] @ theirs[n] > _SAME_TOPIC for n in rivals)

    kept = [at for at, sense in enumerate(supplement.senses) if not is_replaced(at, sense)]
    placements = supplement.placements.where(np.array(kept, np.int64)).followed_by(placements)
    return Additions([*(supplement.senses[at] for at in kept), *added], contrasts, placements)
