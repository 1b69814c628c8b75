"""From an encoder's logits to probabilities: first of what each word is, and then of its senses.

p(sense) = softmax((prior + evidence) / temperature), over the candidates of each target. Where a name or an added
sense competes, `rivals.py` then shares the probability out again.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from polyseme.core.arrays import Floats, Ints, Mask, softmax_within
from polyseme.core.terms import Terms
from polyseme.encoders.candidates import Candidates, end_to_end
from polyseme.encoders.inventory import SenseInventory
from polyseme.encoders.protocol import Encode, Encoding
from polyseme.encoders.rivals import Rivalry
from polyseme.store.fitted import Calibration
from polyseme.text.contexts import Contexts, ParsedTexts
from polyseme.text.homographs import is_settled
from polyseme.text.names import Name
from polyseme.text.semi_auxiliaries import SEMI_AUXILIARIES, is_semi_auxiliary
from polyseme.text.targets import Target, target_at
from polyseme.wordnet.candidates import Analysis
from polyseme.wordnet.entries import A_NAME, ITSELF, OTHER_LEMMA, WordSenses
from polyseme.wordnet.multiwords import Multiword, by_token

# SemCor leaves out many adverbs that have a fitting sense, so a word loses its row only if the network is sure.
_FUNCTION_WORD_PROBABILITY = 0.7
_NO_EVIDENCE = np.float32(-1e4)
# In log odds. The grammar outweighs the network, which has hardly seen "will found", but a parse can be wrong.
_AGAINST_GRAMMAR = np.float32(8)

AdjustPrior = Callable[[Contexts, Candidates, Floats, Floats], Floats]
"""Given the candidates' prior and evidence, gives another prior."""


class Logits(NamedTuple):
    """`candidates` stand in for `senses` where those are not WordNet's, and their logits are then very low."""

    encoding: Encoding
    candidates: Candidates
    senses: Ints
    values: Floats


@dataclass(frozen=True)
class Scores:
    """`target`, `senses` and `probabilities` have an entry for each candidate. "A name" may be one."""

    encoding: Encoding
    target: Ints
    senses: Ints
    probabilities: Floats
    attribute: Callable[[Floats], list[Terms]]
    """What each token adds to its target's sum of some weights × the scores that go into the softmax."""


@dataclass(frozen=True)
class SenseScorer:
    """For the sentences of one batch, which `encode` has read."""

    inventory: SenseInventory
    encode: Encode
    calibration: Calibration

    def score(
        self,
        contexts: Contexts,
        listed: Sequence[WordSenses],
        names: Mapping[int, Name],
        adjust: AdjustPrior | None = None,
    ) -> Scores:
        logits = self.logits(contexts, listed, adjust)
        probabilities = softmax_within(logits.values, target := logits.candidates.target)
        rivalry, contested, owners = self.rivalry(contexts, logits, names)
        if rivalry:
            probabilities[contested] = rivalry.probabilities()

        def attribute(weights: Floats) -> list[Terms]:
            own, by_topic, directions = weights.astype(np.float32), [], None
            if rivalry:
                own[contested] = rivalry.logit_weights(weights[contested])
                if by_added := rivalry.attribute(weights[contested]):
                    directions = np.zeros_like(logits.encoding.vectors)
                    terms, directions[owners] = by_added
                    by_topic = [terms._replace(target=owners[terms.target])]
            scaled = own / self.calibration.temperature
            return [*logits.encoding.attribute_evidence(logits.candidates, scaled, directions), *by_topic]

        return Scores(logits.encoding, target, logits.senses, probabilities, attribute)

    def logits(self, contexts: Contexts, listed: Sequence[WordSenses], adjust: AdjustPrior | None = None) -> Logits:
        target, senses, readings = end_to_end(listed)
        is_rival = (senses == A_NAME) | (senses >= len(self.inventory.wordnet.original.synsets))
        candidates = self.inventory.lister.situate(contexts, target, senses * ~is_rival, readings)
        encoding = self.encode(contexts)
        return Logits(
            encoding, candidates, senses, self._logits(contexts, encoding, candidates, readings, is_rival, adjust)
        )

    def rivalry(
        self, contexts: Contexts, logits: Logits, names: Mapping[int, Name]
    ) -> tuple[Rivalry | None, Ints, Ints]:
        """Among the targets that have a rival, if any has. Also gives their candidates' places, and their own."""
        target = logits.candidates.target
        has_rival = np.bincount(target, logits.senses != logits.candidates.senses) > 0
        owners, contested = np.flatnonzero(has_rival), np.flatnonzero(has_rival[target])
        if not len(owners):
            return None, contested, owners
        some = contexts.subset(owners.tolist())
        columns = (owners.searchsorted(target[contested]), logits.senses[contested], logits.values[contested])
        return Rivalry(self.inventory, some, logits.encoding.vectors[owners], names, *columns), contested, owners

    def _logits(
        self,
        contexts: Contexts,
        encoding: Encoding,
        candidates: Candidates,
        readings: Ints,
        is_rival: Mask | bool = False,
        adjust: AdjustPrior | None = None,
    ) -> Floats:
        parse, prior = contexts.parsed.parse, self.inventory.prior(self.calibration.prior_weight)[candidates.senses]
        evidence = np.where(is_rival, _NO_EVIDENCE, encoding.evidence(candidates))
        if settled := [at for at in contexts.heads_among(parse.morphology.homographs) if is_settled(parse, at)]:
            is_other_lemma = np.isin(readings, (ITSELF, OTHER_LEMMA))
            evidence -= _AGAINST_GRAMMAR * (np.isin(contexts.head, settled)[candidates.target] & is_other_lemma)
        if adjust:
            prior = adjust(contexts, candidates, prior, evidence)
        return (prior + evidence) / self.calibration.temperature

    def analyse(self, contexts: Contexts) -> Analysis:
        """Decide which of the targets may be names or are function words, and which multiwords their sentences hold."""
        parsed, lister = contexts.parsed, self.inventory.lister
        parse, (names, matches) = parsed.parse, self.inventory.finder.names_and_multiwords(contexts)
        likely = {at for at, name in names.items() if name.is_likely}
        # Semi-auxiliaries go by rule: SemCor has too few for the network to learn.
        function_words = {at for at in contexts.heads_among(SEMI_AUXILIARIES) if is_semi_auxiliary(parse, at)}
        doubtful = [
            target
            for target in contexts.targets
            if lister.may_have_no_sense(parse, target)
            and target.head not in likely
            and len(lister.of_word(parse, target).senses)
        ]
        winners: set[Multiword | None] = set()
        headed: defaultdict[int, list[Multiword]] = defaultdict(list)
        for match in matches:
            if match.entry >= len(lister.wordnet.letters):
                # The network knows nothing of an added entry.
                winners.add(match if match.plausibility >= 0.5 else None)
            elif match.first in likely and names[match.first][:2] == match[:2]:
                winners.add(match)
            elif not is_semi_auxiliary(parse, match.first):
                headed[match.head].append(match)

        questions: list[tuple[Target, Sequence[Multiword]]] = [(target, ()) for target in doubtful]
        questions += ((target_at(parse, 0, head, head + 1), own) for head, own in headed.items())
        answers = self._distributions(parsed, questions)
        for target, own in zip(doubtful, answers, strict=False):
            if own.get(lister.no_sense, 0) > _FUNCTION_WORD_PROBABILITY:
                function_words.add(target.head)
        winners.update(map(self._winner, headed.values(), answers[len(doubtful) :]))
        return Analysis(by_token(m for m in matches if m in winners), names, function_words, trusts_tags=False)

    def _distributions(
        self, parsed: ParsedTexts, questions: Sequence[tuple[Target, Sequence[Multiword]]]
    ) -> list[dict[int, float]]:
        """For each word and the multiwords that it heads, the probability of every candidate."""
        if not questions:
            return []
        listed = [self.inventory.lister.every_candidate(parsed.parse, target, own) for target, own in questions]
        contexts, (target, senses, readings) = Contexts(parsed, [target for target, _ in questions]), end_to_end(listed)
        candidates = self.inventory.lister.situate(contexts, target, senses, readings)
        probabilities = softmax_within(self._logits(contexts, self.encode(contexts), candidates, readings), target)
        pairs = zip(senses.tolist(), probabilities.tolist(), strict=True)
        return [dict(islice(pairs, len(own.senses))) for own in listed]

    def _winner(self, matches: Sequence[Multiword], of_sense: dict[int, float]) -> Multiword | None:
        """The likeliest of the multiwords with one head, if it is likelier than the head's being a word by itself."""
        wordnet, lister = self.inventory.wordnet.original, self.inventory.lister
        shares = [sum(of_sense.pop(sense, 0) for sense in wordnet.senses(match.entry)) for match in matches]
        # SemCor tags a name as one unit, so its probability goes to the first multiword, which is the longest.
        if lister.name_sense in of_sense:
            shares[0] += sum(of_sense.pop(sense) for sense in list(of_sense) if lister.is_name[sense])
        return matches[shares.index(max(shares))] if max(shares) > sum(of_sense.values()) else None
