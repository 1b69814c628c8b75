"""From an encoder's logits to probabilities: first of what each word is, and then of its senses.

p(sense) = softmax((prior + evidence) / temperature), over the candidates of each target.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from polyseme.core.arrays import Floats, Mask, softmax_within
from polyseme.core.terms import Terms
from polyseme.encoders.candidates import Candidates
from polyseme.encoders.inventory import SenseInventory
from polyseme.encoders.protocol import Encode, Encoding
from polyseme.store.fitted import Calibration
from polyseme.text.contexts import Contexts, ParsedTexts
from polyseme.text.homographs import is_settled
from polyseme.text.semi_auxiliaries import is_semi_auxiliary
from polyseme.text.targets import Target, target_at
from polyseme.text.word_shapes import IN_TITLE
from polyseme.wordnet.candidates import Analysis, parser_names
from polyseme.wordnet.entries import ITSELF, OTHER_LEMMA, WordSenses
from polyseme.wordnet.multiwords import Multiword, by_token

# SemCor leaves out many adverbs that have a fitting sense, so a word loses its row only if the network is sure.
_FUNCTION_WORD_PROBABILITY = 0.7
# Low, because training weighs frequent labels down, and "a name" is the most frequent.
_NAME_PROBABILITY = 0.25
# In log odds. The grammar outweighs the network, which has hardly seen "will found", but a parse can be wrong.
_AGAINST_GRAMMAR = np.float32(8)

AdjustPrior = Callable[[Contexts, Candidates, Floats, Floats], Floats]
"""Given the candidates' prior and evidence, gives another prior."""


@dataclass(frozen=True)
class Scores:
    encoding: Encoding
    candidates: Candidates
    probabilities: Floats
    temperature: float

    def attribute(self, weights: Floats) -> list[Terms]:
        """What each token adds to its target's sum of `weights` × the scores that go into the softmax."""
        return self.encoding.attribute_evidence(self.candidates, weights / self.temperature)


@dataclass(frozen=True)
class SenseScorer:
    """For the sentences of one batch, which `encode` has read."""

    inventory: SenseInventory
    encode: Encode
    calibration: Calibration

    def score(self, contexts: Contexts, listed: Sequence[WordSenses], adjust: AdjustPrior | None = None) -> Scores:
        candidates, encoding = self.inventory.lister.flatten(contexts, listed), self.encode(contexts)
        prior = self.inventory.prior(self.calibration.prior_weight)[candidates.senses]
        evidence, temperature = encoding.evidence(candidates), self.calibration.temperature
        if not contexts.parsed.morphology.homographs.keys().isdisjoint(contexts.parsed.tokens.forms):
            evidence = evidence - _AGAINST_GRAMMAR * _is_ruled_out(contexts, listed, candidates)
        if adjust:
            prior = adjust(contexts, candidates, prior, evidence)
        return Scores(
            encoding, candidates, softmax_within((prior + evidence) / temperature, candidates.target), temperature
        )

    def analyse(self, contexts: Contexts) -> Analysis:
        """Decide which of the targets are names or function words, and which multiwords their sentences hold."""
        parsed, lister = contexts.parsed, self.inventory.lister
        parse, sentence_of = parsed.parse, parsed.tokens.sentence_of
        # Semi-auxiliaries and the parser's names go by rule: SemCor has too few for the network to learn.
        function_words = {t.head for t in contexts.targets if is_semi_auxiliary(parse, t.head)}
        names = parser_names(parse, contexts.targets)
        doubtful = [
            target
            for target in contexts.targets
            if lister.specials(parse, target)
            and (target.head not in names or parsed.shapes[target.head] == IN_TITLE)
            and len(lister.of_word(parse, target).senses)
        ]
        sentences = set(sentence_of[contexts.head].tolist())
        matches = [match for match in self.inventory.finder.matches(parse) if sentence_of[match.first] in sentences]
        headed: defaultdict[int, list[Multiword]] = defaultdict(list)
        for match in matches:
            if not is_semi_auxiliary(parse, match.first):
                headed[match.head].append(match)

        questions: list[tuple[Target, Sequence[Multiword]]] = [(target, ()) for target in doubtful]
        questions += ((target_at(parse, 0, head, head + 1), own) for head, own in headed.items())
        answers = self._distributions(parsed, questions)
        for target, own in zip(doubtful, answers, strict=False):
            names.discard(target.head)
            if (
                lister.name_sense in own
                and sum(p for sense, p in own.items() if lister.is_name[sense]) > _NAME_PROBABILITY
            ):
                names.add(target.head)
            elif own.get(lister.no_sense, 0) > _FUNCTION_WORD_PROBABILITY:
                function_words.add(target.head)
        winners = set(map(self._winner, headed.values(), answers[len(doubtful) :]))
        return Analysis(by_token(m for m in matches if m in winners), names, function_words, trusts_tags=False)

    def _distributions(
        self, parsed: ParsedTexts, questions: Sequence[tuple[Target, Sequence[Multiword]]]
    ) -> list[dict[int, float]]:
        """For each word and the multiwords that it heads, the probability of every candidate."""
        if not questions:
            return []
        listed = [self.inventory.lister.every_candidate(parsed.parse, target, own) for target, own in questions]
        scores = self.score(Contexts(parsed, [target for target, _ in questions]), listed)
        pairs = zip(scores.candidates.senses.tolist(), scores.probabilities.tolist(), strict=True)
        return [dict(islice(pairs, len(own.senses))) for own in listed]

    def _winner(self, matches: Sequence[Multiword], of_sense: dict[int, float]) -> Multiword | None:
        """The likeliest of the multiwords with one head, if it is likelier than the head's being a word by itself."""
        wordnet, lister = self.inventory.wordnet, self.inventory.lister
        shares = [sum(of_sense.pop(sense, 0) for sense in wordnet.senses(match.entry)) for match in matches]
        # SemCor tags a name as one unit, so its probability goes to the first multiword, which is the longest.
        if lister.name_sense in of_sense:
            shares[0] += sum(of_sense.pop(sense) for sense in list(of_sense) if lister.is_name[sense])
        return matches[shares.index(max(shares))] if max(shares) > sum(of_sense.values()) else None


def _is_ruled_out(contexts: Contexts, listed: Sequence[WordSenses], candidates: Candidates) -> Mask:
    """For each candidate, whether it is of another lemma than the one that the grammar has settled."""
    settled = np.array([is_settled(contexts.parsed.parse, head) for head in contexts.head.tolist()])
    readings = np.concatenate([own.readings for own in listed])
    ruled_out: Mask = settled[candidates.target] & np.isin(readings, (ITSELF, OTHER_LEMMA))
    return ruled_out
