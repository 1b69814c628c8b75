"""Tagged texts as the all-words network's inputs, held in memory and dealt out in batches."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from polyseme.building.encoder.sense_network import Lesson
from polyseme.building.encoder.tagged_texts import Tag
from polyseme.core.arrays import Array, Floats, Ints, Mask, bounds_of, ranges
from polyseme.core.terms import Terms, plain_terms
from polyseme.encoders.fast.inputs import PLACES, Inputs, Surroundings
from polyseme.encoders.fast.priors import SITUATIONS, situations
from polyseme.text.contexts import Contexts
from polyseme.text.targets import Target, spelling
from polyseme.wordnet.compilation import LETTERS
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.entries import Entries, WordSenses, role_of
from polyseme.wordnet.glosses import related

PRIOR_KINDS = 2 * len(LETTERS)
"""A prior is learned for each part of speech, in running text and in WordNet's examples, which favour no sense."""


class Lessons:
    """Every target that has more than one sense to choose from."""

    def __init__(self, wordnet: WordNet, entries: Entries) -> None:
        self._wordnet, self._entries = wordnet, entries
        self._size = 0
        self._columns: dict[str, list[Array]] = defaultdict(list)
        self._degrees = related(wordnet).sum(axis=1)[wordnet.synsets]

    def __len__(self) -> int:
        return self._size

    def add(self, contexts: Contexts, tags: Sequence[Tag], documents: Ints) -> None:
        """`documents` number the text of each target, or are -1 for an example sentence."""
        wordnet = self._wordnet
        choices = [self._choice(contexts, target, tag) for target, tag in zip(contexts.targets, tags, strict=True)]
        chosen = [at for at, choice in enumerate(choices) if len(choice.senses) > 1]
        if not chosen:
            return
        contexts, choices = contexts.subset(chosen), [choices[at] for at in chosen]
        inputs = Surroundings(contexts).inputs
        words, cues = (
            terms.where(np.argsort(terms.target // scale, kind="stable"))
            for terms, scale in ((inputs.words, PLACES), (inputs.cues, 1))
        )
        senses = np.concatenate([choice.senses for choice in choices])
        sizes = np.array([len(choice.senses) for choice in choices])
        columns: dict[str, Array] = {
            "word_counts": np.bincount(words.target // PLACES, minlength=len(chosen)),
            "word_places": (words.target % PLACES).astype(np.int8),
            "word_rows": words.token.astype(np.int32),
            "word_weights": words.weight,
            "cue_counts": np.bincount(cues.target, minlength=len(chosen)),
            "cue_rows": cues.token.astype(np.int32),
            "topics": inputs.topics,
            "states": inputs.states,
            "documents": documents[chosen],
            "sense_counts": sizes,
            "senses": senses,
            "is_right": np.array(
                [s in tags[at].senses for at, c in zip(chosen, choices, strict=True) for s in c.senses]
            ),
            "situations": situations(wordnet, contexts, choices),
        }
        for name, values in columns.items():
            self._columns[name].append(values)
        self._size += len(chosen)

    def _choice(self, contexts: Contexts, target: Target, tag: Tag) -> WordSenses:
        """What raw text would offer, or just the tagged entry if that is not among it."""
        parse = contexts.parsed.parse
        offered = self._entries.of_word(
            spelling(parse.tokens, target), target.lemma.lower(), target.pos, role_of(parse, target)
        )
        tagged = int(self._wordnet.entry_of_sense[tag.senses[0]])
        return offered if tag.senses[0] in offered.senses else self._entries.of_entry(tagged)

    def close(self, counted: Callable[[Ints], Mask]) -> None:
        """Join what was added, and count senses in the documents that `counted` accepts."""
        self._data = data = {name: np.concatenate(self._columns.pop(name)) for name in list(self._columns)}
        self.documents = data["documents"]
        self._bounds = {name: bounds_of(data[f"{name}_counts"]) for name in ("word", "cue", "sense")}
        senses, size = data["senses"], len(self._wordnet.synsets)
        document = np.repeat(self.documents, data["sense_counts"])
        seen = data["is_right"] & counted(document)
        pairs, pair = np.unique((document + 1) * size + senses, return_inverse=True)
        # A sense tends to repeat within a document, so repeats count for less than new documents do.
        in_document = np.sqrt(np.bincount(pair, seen))
        self._counts = np.bincount(pairs % size, in_document, minlength=size)
        by_synset = np.bincount(self._wordnet.synsets, self._counts)
        self._synonym_counts = np.maximum(by_synset[self._wordnet.synsets] - self._counts, 0)
        # The prior never counts the document that it is used on, just as when it serves.
        own = self.prior_features(senses, in_document[pair])
        self._prior_features = np.hstack([own, np.eye(SITUATIONS, dtype=np.float32)[data["situations"]][:, 1:]])
        self._prior_kinds = self.prior_kinds(senses) + len(LETTERS) * (document < 0)

    def prior_features(self, senses: Ints, hidden: Floats | float = 0) -> Floats:
        counts = np.maximum(self._counts[senses] - hidden, 0)
        columns = [
            np.log(counts + 0.5),
            counts < 0.5,
            np.log1p(self._synonym_counts[senses]) / 3,
            np.log1p(self._degrees[senses]) / 3,
        ]
        return np.stack(columns, axis=1).astype(np.float32)

    def prior_kinds(self, senses: Ints) -> Ints:
        kinds: Ints = self._wordnet.letters[self._wordnet.entry_of_sense[senses]]
        return kinds

    def senses(self, targets: Ints) -> Ints:
        senses: Ints = self._data["senses"][self._entries_of("sense", targets)[1]]
        return senses

    def __getitem__(self, targets: Ints) -> Lesson:
        data = self._data
        (word_target, word), (cue_target, cue), (target, sense) = (self._entries_of(n, targets) for n in self._bounds)
        inputs = Inputs(
            words=Terms(
                word_target * PLACES + data["word_places"][word],
                data["word_rows"][word],
                data["word_weights"][word],
            ),
            cues=plain_terms(cue_target, data["cue_rows"][cue].astype(np.int64)),
            topics=data["topics"][targets],
            states=data["states"][targets],
        )
        synsets = self._wordnet.synsets[data["senses"][sense]].astype(np.int64)
        return Lesson(
            inputs,
            target,
            synsets,
            data["is_right"][sense],
            self._prior_features[sense],
            self._prior_kinds[sense],
        )

    def _entries_of(self, name: str, targets: Ints) -> tuple[Ints, Ints]:
        return ranges(self._bounds[name][targets], self._bounds[name][targets + 1])
