"""What can be built from a corpus: a space with its relations, a domain, or more rows for a space."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, reduce
from pathlib import Path

import numpy as np

from polyseme.building import corpus, sense_counting, shards
from polyseme.building.domain_sorting import sort_paragraphs, sort_shards
from polyseme.building.relations.brown_classes import brown_classes
from polyseme.building.relations.grammar import count_grammar
from polyseme.building.relations.phrases import measure_phrases
from polyseme.building.relations.stray_lemmas import phrase_arrays, without_strays
from polyseme.building.sampling import Sample
from polyseme.building.space import counting, extension, matrices, vocabulary
from polyseme.building.tasks import Tasks, load
from polyseme.building.work_folder import make_shards
from polyseme.core.arrays import Array
from polyseme.core.tables import Table
from polyseme.lexicon import relations
from polyseme.lexicon.detector import GENERAL, DomainDetector
from polyseme.lexicon.domains import domain_path
from polyseme.lexicon.preferences.distributional import CLASS_NEIGHBOURS
from polyseme.lexicon.sense_counts import SenseUse, count_arrays
from polyseme.lexicon.thesaurus import Thesaurus
from polyseme.lexicon.triple_index import index_triples
from polyseme.store import hdf5
from polyseme.store.space import VIEWS, Space, rarity_weights, write_space

_NOUNS_WITH_NEIGHBOURS = 12_000
_NOUNS_A_TASK = 1_000
_LEAST_FOR_A_DOMAIN_ROW = 12


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    """How a corpus is counted, and how much of it is kept. These are stored in the files' headers.

    `tag_words` is how many words to count senses in: 0 for none, and None for a share of the corpus.
    """

    window: int
    rows: int
    columns: int
    min_count: int
    triples: int
    parse: bool
    tag_words: int | None


class Build:
    """A corpus as shards. Each method writes something from them, and says what in a line.

    With a `detector`, the corpus is to be sorted into its domains. With `tag_files`, senses are counted in those.
    """

    def __init__(
        self,
        tasks: Tasks,
        files: Sequence[Path],
        parser_spec: shards.ParserSpec,
        options: BuildOptions,
        compress: bool,
        detector: DomainDetector | None = None,
        tag_files: Sequence[Path] = (),
    ) -> None:
        self._tasks, self._options, self._compress = tasks, options, compress
        self._parser, self._cache, self._detector = parser_spec.load(), parser_spec.cache, detector
        self._sample = None if options.tag_words == 0 else Sample(options.tag_words or sense_counting.MOST_WORDS)
        for text in corpus.shards(tag_files, lambda _: None):
            if self._sample:
                self._sample.add(text)
        self._shards = make_shards(tasks, files, parser_spec, options.parse, None if tag_files else self._sample)

    def space(self, folder: Path) -> str:
        """Write a space and its relations file."""
        tasks, options = self._tasks, self._options
        words = self._vocabulary(self._shards)
        tokens, counted = self._count(self._shards, words, views=True)
        ppmi = matrices.ppmi_table(tasks, counted, counted.totals["ppmi"])
        views = {view: matrices.compact_view(tasks, counted, view) for view in VIEWS}
        arrays = {"forms": hdf5.packed(words.forms), "classes": brown_classes(tasks, counted, words.index)}
        if options.parse:
            grammar = count_grammar(tasks, self._shards, options.triples, self._parser.scheme)
            measures = measure_phrases(
                tasks,
                list(zip(self._shards, tokens, strict=True)),
                grammar.vocabulary,
                grammar.phrase_keys,
                words.index,
                views["topical"],
                rarity_weights(words.counts / words.words),
                counted.totals["ppmi"],
                options.window,
            )
            triples, numbers = without_strays(grammar.triples, self._parser, words.forms)
            arrays |= triples.arrays() | neighbour_arrays(tasks, triples)
            arrays |= phrase_arrays(grammar.phrase_keys, grammar.phrase_counts, measures, numbers)
        arrays |= self._sense_arrays()
        write_space(
            folder,
            language=self._parser.language,
            build=self._header(words),
            forms=words.forms,
            counts=words.counts,
            columns=words.lemmas[: ppmi.width],
            ppmi=ppmi,
            views=views,
            compress=self._compress,
        )
        relations.write_relations(folder / relations.FILE, self._header(words), arrays, self._compress)
        size = f"{len(words.forms):,} rows by {ppmi.width:,} columns"
        written = f"Wrote {folder}: {size}, from {words.words:,} words."
        return f"{written} {relations.why_relations_are_missing(arrays)}".rstrip()

    def domain(self, path: Path, files: Sequence[Path] | None = None) -> str:
        """Write a domain: its forms' counts, the window contexts of the commoner ones, its triples and its senses."""
        sense_arrays = self._sense_arrays(path.stem if files else None)
        files = files or self._shards
        words = self._vocabulary(files, min_count=1)
        counted = self._count(files, words, views=False)[1]
        ppmi = matrices.ppmi_table(self._tasks, counted, counted.totals["ppmi"])
        arrays = {
            "forms": hdf5.packed(words.forms),
            "form_counts": words.counts,
            "columns": hdf5.packed(words.lemmas[: ppmi.width]),
            "ppmi": ppmi.codes[: np.count_nonzero(words.counts >= _LEAST_FOR_A_DOMAIN_ROW)],
        }
        if self._options.parse:
            triples = count_grammar(self._tasks, files, self._options.triples, self._parser.scheme).triples
            arrays |= without_strays(triples, self._parser, words.forms)[0].arrays()
        relations.write_relations(path, self._header(words), arrays | sense_arrays, self._compress)
        written = f"Wrote the domain {path.stem} to {path}, from {words.words:,} words."
        return f"{written} {relations.why_relations_are_missing(arrays)}".rstrip()

    def sorted_domains(self, folder: Path) -> list[str]:
        """Sort the corpus into the detector's domains, and write each."""
        found = sort_shards(self._tasks, self._shards, self._detector) if self._detector else {}
        return [self.domain(domain_path(folder, name), files) for name, files in found.items()]

    def extension(self, folder: Path, base: Space, base_folder: Path) -> str:
        """Write `base` with added rows for the corpus's new words."""
        words = self._vocabulary(self._shards, base)
        counted = self._count(self._shards, words, views=False, window=base.build["window"])[1]
        new = matrices.ppmi_table(self._tasks, counted, extension.column_counts(base, self._parser.morphology.base))
        write_space(
            folder,
            language=base.language,
            build=base.build | {"words": base.build["words"] + words.words, "base": base.fingerprint},
            forms=base.forms + words.forms,
            counts=np.concatenate([base.counts, words.counts]),
            columns=base.columns,
            ppmi=Table(np.vstack([base.ppmi.gathered(np.arange(base.ppmi.height))[0], new.codes]), base.ppmi.step),
            views=extension.folded_in(base, new),
            compress=self._compress,
        )
        extension.copy_lexicon(base_folder, folder)
        return (
            f"Wrote {folder}: {len(words.forms):,} new rows on top of {len(base.forms):,}, from {words.words:,} words."
        )

    def _vocabulary(
        self, files: Sequence[Path], base: Space | None = None, min_count: int | None = None
    ) -> vocabulary.Vocabulary:
        counts: Counter[str] = reduce(vocabulary.add_counts, self._tasks.each("Forms", shards.count_forms, files))
        options = self._options
        return vocabulary.choose_vocabulary(
            counts,
            self._parser.morphology.base,
            rows=options.rows,
            columns=options.columns,
            min_count=min_count or options.min_count,
            extending=base,
        )

    def _count(
        self, files: Sequence[Path], words: vocabulary.Vocabulary, *, views: bool, window: int | None = None
    ) -> tuple[list[Path], matrices.CountMatrices]:
        columns = len(words.lemmas) if window else self._options.columns
        layout = counting.layout_of(words, columns=columns, window=window or self._options.window, views=views)
        tokens = matrices.number_tokens(self._tasks, files, words)
        return tokens, matrices.count_windows(self._tasks, tokens, words.index, layout)

    def _header(self, words: vocabulary.Vocabulary) -> dict[str, object]:
        return {**asdict(self._options), "words": words.words, "parser": self._parser.fingerprint}

    def _sense_arrays(self, domain: str | None = None) -> dict[str, Array]:
        """The counts of senses in the whole sample, or in its paragraphs of one domain."""
        counts: Counter[SenseUse] = Counter()
        for name, own in self._senses_by_domain.items():
            counts.update(own if domain in (None, name) else ())
        return count_arrays(counts) if counts else {}

    @cached_property
    def _senses_by_domain(self) -> dict[str, Counter[SenseUse]]:
        paragraphs = sense_counting.paragraphs_to_tag(self._sample, self._options.tag_words) if self._sample else []
        parts = sort_paragraphs(paragraphs, self._parser, self._detector) if self._detector else {GENERAL: paragraphs}
        return {name: sense_counting.count_senses(self._tasks, own, self._cache) for name, own in parts.items() if own}


def neighbour_arrays(tasks: Tasks, triples: relations.Triples) -> dict[str, Array]:
    """The neighbours of the commonest nouns, which preferences need by the hundred."""
    nouns = np.flatnonzero(triples.words.letters[: triples.simple_words] == "n")[:_NOUNS_WITH_NEIGHBOURS].tolist()
    groups = [nouns[first : first + _NOUNS_A_TASK] for first in range(0, len(nouns), _NOUNS_A_TASK)]
    lists = tasks.each("Thesaurus", _neighbour_lists, groups, tasks.share(**index_triples(triples)))
    neighbours = np.concatenate([np.zeros((0, CLASS_NEIGHBOURS), np.int32), *lists])
    return {"listed_nouns": np.array(nouns, np.int32), "noun_neighbours": neighbours}


def _neighbour_lists(nouns: list[int], index: Path) -> Array:
    numbers = Thesaurus(load(index)).neighbour_lists(nouns, CLASS_NEIGHBOURS)[0]
    # Sorted, they compress better. As an unsigned number, the padding of -1 stays last.
    return np.sort(numbers.view(np.uint32)).view(np.int32)
