"""Fitting every constant in turn, each with those before it in force."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from polyseme.building.encoder.tagged_texts import bare
from polyseme.building.fit import classifier_blend, cluster_blend, regressions
from polyseme.building.fit.calibration import fit_calibration, scored_set
from polyseme.building.fit.data import TrainingData
from polyseme.building.fit.grams import word_grams
from polyseme.building.fit.search import coordinate_ascent
from polyseme.core.progress import progress_bars
from polyseme.engine import lookups
from polyseme.engine.resources import Resources
from polyseme.features.extractor import FeatureExtractor
from polyseme.meaning import compact
from polyseme.meaning.similarity import cosines, uses_in
from polyseme.meaning.substitutes import SubstituteRanker
from polyseme.schema.options import EncoderName
from polyseme.store.fitted import Constants, EncoderConstants, Weights

_USES_TO_CALIBRATE = 20


def fit_constants(resources: Resources, data: TrainingData, encoders: Iterable[EncoderName]) -> Constants:
    """Those of any other encoder stay as they are."""
    data.require_files()
    fitted = {name: _EncoderFit(resources, data, resources.extractors[name]).run() for name in encoders}
    idioms = {}
    for kind, items in data.ratings().items():
        rows = lookups.compositionality(
            resources.lexicon, resources.constants, kind, [item["phrase"] for item in items]
        )
        idioms[kind] = regressions.fit_idioms([row.measures for row in rows], np.array([i["rating"] for i in items]))
    return Constants(encoders=resources.constants.encoders | fitted, idioms=idioms)


@dataclass
class _EncoderFit:
    resources: Resources
    data: TrainingData
    extractor: FeatureExtractor

    def run(self) -> EncoderConstants:
        steps = (self._calibrations, self._blends, self._similarity, self._substitutes)
        with progress_bars() as bars:
            for step in bars.track(steps, description="Fitting"):
                self.extractor = replace(self.extractor, constants=self.extractor.constants.model_copy(update=step()))
        return self.extractor.constants

    def _calibrations(self) -> dict[str, object]:
        assert self.extractor.encoder
        encoder = self.extractor.encoder()
        uses = [use for word in self.data.words for use in word[:_USES_TO_CALIBRATE]]
        running, sampled = (
            scored_set(encoder, self.resources.reader.batches_of(own)) for own in (self.data.semeval_2007(), uses)
        )
        return {
            "tagging": fit_calibration(encoder.inventory, running),
            "sense_features": fit_calibration(encoder.inventory, sampled),
        }

    def _blends(self) -> dict[str, object]:
        classified, clustered = [], []
        for uses in self.data.words:
            batches = list(self.resources.reader.batches_of(uses))
            classified.append(word_grams(batches, self.extractor, classifier_blend.START, compounds=True))
            clustered.append(word_grams(batches, self.extractor, cluster_blend.START, compounds=False))
        blend = classifier_blend.fit_classifier_blend(classified)
        return {"classifier_blend": blend, **cluster_blend.fit_clustering(clustered)}

    def _similarity(self) -> dict[str, object]:
        """On the pairs that hold none of WordNet's examples, which the encoders were trained on."""
        wordnet = self.resources.wordnet
        seen = {bare(text) for synset in range(len(wordnet.names)) for text in wordnet.examples(synset)}
        pairs = [pair for pair in self.data.pairs() if seen.isdisjoint(bare(pair[side]["text"]) for side in "ab")]
        same, batches = (
            [pair["same"] for pair in pairs],
            list(self.resources.reader.batches_of([p[side] for p in pairs for side in "ab"])),
        )
        found = [(batch, self.extractor.sense_distributions(batch)) for batch in batches]
        parts = [compact.parts_of(batch.contexts, senses) for batch, senses in found]

        def threshold(weights: Weights) -> tuple[float, float]:
            vectors = np.concatenate([compact.compact_vectors(own, weights) for own in parts])
            return regressions.best_threshold((vectors[0::2] * vectors[1::2]).sum(axis=1), same)

        # The sides of a pair share their word, so they cannot fit the weight of `word`, or justify dropping a part.
        start = {name: weight for name, weight in compact.DEFAULT_BLEND.items() if name != "word"}
        fitted = coordinate_ascent(lambda own: threshold(compact.DEFAULT_BLEND | own)[1], start, 4e-3, may_drop=False)
        blend = compact.DEFAULT_BLEND | fitted
        uses = [use for batch, senses in found for use in uses_in(batch, self.extractor, senses)]
        return {
            "compact_blend": blend,
            "cosine_threshold": threshold(blend)[0],
            "same_sense": regressions.fit_same_sense(list(map(cosines, uses[0::2], uses[1::2])), same),
        }

    def _substitutes(self) -> dict[str, object]:
        weights, instances = self.extractor.constants.substitutes, self.data.substitutes()
        ranker = SubstituteRanker(self.resources.lexicon, weights)
        found = [
            own
            for batch in self.resources.reader.batches_of(instances)
            for own in ranker.features(batch, self.extractor.sense_distributions(batch))
        ]
        counts = [
            np.array([i["gold"].get(word, 0) for word in words]) for i, (words, _) in zip(instances, found, strict=True)
        ]
        return {"substitutes": regressions.fit_substitutes(list(weights), [table for _, table in found], counts)}
