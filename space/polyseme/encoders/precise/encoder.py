"""The precise encoder: the teacher's context vectors, with evidence from both the teacher and the student.

Its clues are the student's, for the senses that this encoder chooses: RoBERTa's own would take a pass for each word.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from polyseme.core.arrays import Floats, Ints
from polyseme.core.graphs import Graph
from polyseme.core.terms import Terms, plain_terms, project
from polyseme.encoders.candidates import Candidates
from polyseme.encoders.fast.encoder import FastEncoder
from polyseme.encoders.inventory import SenseInventory
from polyseme.encoders.precise.pretrained import Transformer
from polyseme.encoders.precise.roberta import PassageReader
from polyseme.encoders.protocol import Encode, Encoding
from polyseme.text.contexts import Contexts

_TEACHER_SHARE = 0.7


class PreciseEncoder:
    def __init__(self, student: FastEncoder, roberta: Transformer) -> None:
        self.student, self._roberta = student, roberta
        self.head = Graph(student.trained.graphs["teacher_head"])

    @property
    def inventory(self) -> SenseInventory:
        return self.student.inventory

    def read(self, contexts: Contexts, *, explain: bool) -> Encode:
        by_student, states_of = (
            self.student.read(contexts, explain=explain),
            PassageReader(self._roberta, contexts.parsed.tokens),
        )
        return lambda targets: PreciseEncoding(self, by_student(targets), states_of, targets.head)


@dataclass
class PreciseEncoding:
    encoder: PreciseEncoder
    by_student: Encoding
    states_of: Callable[[Ints], Floats]
    heads: Ints

    @cached_property
    def vectors(self) -> Floats:
        return self.encoder.head(["vectors"], states=self.states_of(self.heads))[0]

    def evidence(self, candidates: Candidates) -> Floats:
        tables, terms = self.encoder.student.trained.tables, plain_terms(candidates.target, candidates.synsets)
        own = project(terms, None, self.encoder.inventory.vectors, self.vectors)
        own += tables["teacher_by_tag"][candidates.by_tag] + tables["teacher_by_case"][candidates.by_case]
        return _TEACHER_SHARE * own + (1 - _TEACHER_SHARE) * self.by_student.evidence(candidates)

    def attribute_evidence(self, candidates: Candidates, weights: Floats, directions: Floats | None) -> list[Terms]:
        return self.by_student.attribute_evidence(candidates, weights, directions)

    def attribute_vectors(self, directions: Floats) -> list[Terms]:
        return self.by_student.attribute_vectors(directions)
