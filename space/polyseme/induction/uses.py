"""All that clustering keeps of each use, so that the parses can be dropped a batch at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from polyseme.features.extractor import FeatureExtractor
from polyseme.features.matrix import Features
from polyseme.features.recipes import Recipe
from polyseme.induction.evidence import Evidence, evidence_of, joined_evidence
from polyseme.induction.keywords import context_words
from polyseme.lexicon.collocations import Partner, partners
from polyseme.schema.options import ClueOptions
from polyseme.schema.results import ConcordanceLine, Example
from polyseme.text.batch import Batch
from polyseme.text.concordance import concordance


@dataclass
class Uses:
    """`features` has an entry for each batch, and the other lists but `partners` one for each use."""

    examples: list[Example] = field(default_factory=list)
    lines: list[ConcordanceLine] = field(default_factory=list)
    words: list[dict[str, float]] = field(default_factory=list)
    labels: list[str | None] = field(default_factory=list)
    partners: list[Partner] = field(default_factory=list)
    features: list[Features] = field(default_factory=list)
    evidence: Evidence | None = None


def read_uses(batches: Iterable[Batch], extractor: FeatureExtractor, recipe: Recipe, clues: ClueOptions) -> Uses:
    uses, evidence = Uses(), []
    for batch in batches:
        contexts, before = batch.contexts, len(uses.examples)
        if found := extractor.sense_distributions(batch):
            evidence.append(evidence_of(found))
        uses.features.append(extractor.extract(batch, recipe, clues, found).features)
        uses.examples += map(Example, *batch.row_fields(), _sentences(batch))
        uses.lines += concordance(contexts)
        uses.words += context_words(contexts)
        uses.labels += [next(iter(batch.instances[target.instance].senses), None) for target in contexts.targets]
        uses.partners += [one._replace(target=before + one.target) for one in partners(contexts)]
    uses.evidence = joined_evidence(evidence) if evidence else None
    return uses


def _sentences(batch: Batch) -> list[str]:
    tokens = batch.contexts.parsed.tokens
    first, end = batch.contexts.sentence_limits
    return tokens.written(batch.contexts.text, tokens.starts[first], tokens.ends[end - 1])
