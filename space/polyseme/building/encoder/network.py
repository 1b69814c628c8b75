"""The student network. This is its only definition: it is trained here, and exported for ONNX Runtime to serve.

It is a small transformer over one sentence. Attention has no output projection, so a token's final state is a
plain sum of what each other token sent it, from which its clues are read.
"""

from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from polyseme.building.encoder.scoring import SENSE_WIDTH
from polyseme.encoders.fast.inputs import SUFFIX_BUCKETS
from polyseme.text.word_shapes import SHAPES

WIDTH = 192
LEARNED_WORDS = 6_000

_LAYERS = 3
_HEADS = 4
_HIDDEN = 384
_FARTHEST = 16
_DROPOUT = 0.1


def _normalised(states: Tensor) -> Tensor:
    return functional.layer_norm(states, (WIDTH,))


class Embedding(nn.Module):
    """A map of a word's vectors in the space, and learned vectors for a common word, a suffix and a shape."""

    def __init__(self, views: Tensor) -> None:
        """`views` has a row for each word of the space, the commonest first."""
        super().__init__()
        self._views = functional.pad(views, (0, 0, 0, 1))
        self.projection = nn.Linear(views.shape[1], WIDTH, bias=False)
        nn.init.normal_(self.projection.weight, std=0.5)
        # The last learned word stands for all that are rarer.
        self.words, self.suffixes, self.shapes = (
            nn.Embedding.from_pretrained(0.05 * torch.randn(rows, WIDTH), freeze=False)
            for rows in (LEARNED_WORDS + 1, SUFFIX_BUCKETS, SHAPES)
        )

    def forward(self, rows: Tensor, suffixes: Tensor, shapes: Tensor) -> Tensor:
        has_own = (rows >= 0) & (rows < LEARNED_WORDS)
        if self.training:
            has_own &= torch.rand(rows.shape) > _DROPOUT
        own = self.words(torch.where(has_own, rows, LEARNED_WORDS))
        vectors: Tensor = self.projection(self._views[rows]) + own + self.suffixes(suffixes) + self.shapes(shapes)
        return vectors


class Layer(nn.Module):
    """A depthwise convolution, self-attention with a relative position bias, and a feed-forward layer."""

    def __init__(self) -> None:
        super().__init__()
        self.from_left, self.from_right = (nn.Parameter(0.2 * torch.randn(WIDTH)) for _ in range(2))
        self.queries, self.keys, self.values = (nn.Linear(WIDTH, WIDTH, bias=False) for _ in range(3))
        slopes = 0.5 ** torch.arange(1, _HEADS + 1)[:, None]
        self.by_distance = nn.Parameter(-slopes * torch.arange(-_FARTHEST, _FARTHEST + 1).abs())
        self.expand, self.contract = nn.Linear(WIDTH, _HIDDEN), nn.Linear(_HIDDEN, WIDTH)

    def forward(self, states: Tensor, is_token: Tensor, distances: Tensor) -> tuple[Tensor, ...]:
        """The part in which tokens see each other. `feed_forward` follows it."""
        sentences, length, _ = states.shape
        own = _normalised(states) * is_token[:, :, None]
        to_right, to_left = own * self.from_left, own * self.from_right
        states = states + functional.pad(to_right, (0, 0, 1, -1)) + functional.pad(to_left, (0, 0, -1, 1))

        own = _normalised(states)
        values = self.values(own)
        queries, keys, by_head = (
            part.view(sentences, length, _HEADS, WIDTH // _HEADS).transpose(1, 2)
            for part in (self.queries(own), self.keys(own), values)
        )
        bias = self.by_distance[:, distances] + (is_token[:, None, None, :] - 1) * 1e4
        attention = (queries @ keys.transpose(2, 3) * (WIDTH // _HEADS) ** -0.5 + bias).softmax(-1)
        states = states + (attention @ by_head).transpose(1, 2).reshape(sentences, length, WIDTH)
        return states, attention, values, to_right, to_left

    def feed_forward(self, states: Tensor) -> Tensor:
        added: Tensor = self.contract(self.expand(_normalised(states)).relu())
        return states + added


class Body(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(Layer() for _ in range(_LAYERS))

    def forward(self, states: Tensor, is_token: Tensor, explain: bool = True) -> tuple[Tensor, ...]:
        """Sentences are padded to one length. Gives the states for `finish` and, to explain them, what each token sent.

        That is each layer's attention and values, and all that a token added to its right and its left neighbour.
        """
        places = torch.arange(states.shape[1])
        distances, sent = (places - places[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST, []
        for depth, layer in enumerate(self.layers, 1):
            states, *own = layer(states, is_token, distances)
            states = cast(Layer, layer).feed_forward(states) if depth < _LAYERS else states
            sent.append(own)
        if not explain:
            return (states,)
        attention, values, to_right, to_left = zip(*sent, strict=True)
        totals = (sum(parts[1:], parts[0]) for parts in (to_right, to_left))
        return states, torch.stack(attention), torch.stack(values), *totals

    def finish(self, states: Tensor) -> Tensor:
        """The final states. No token sees another's, so the last feed-forward layer is run for targets alone."""
        return cast(Layer, self.layers[-1]).feed_forward(states)


class Head(nn.Module):
    """From a target's final state, its own embedding and the topic of its text, to its context vector."""

    def __init__(self) -> None:
        super().__init__()
        self.hidden = nn.Linear(2 * WIDTH, _HIDDEN)
        self.direct, self.output = nn.Linear(WIDTH, SENSE_WIDTH), nn.Linear(_HIDDEN, SENSE_WIDTH, bias=False)

    def forward(self, states: Tensor, word_and_topic: Tensor) -> tuple[Tensor, Tensor]:
        """Also gives the hidden layer."""
        states = _normalised(states)
        hidden = self.hidden(torch.cat([states, word_and_topic], -1)).relu()
        return self.direct(states) + self.output(hidden), hidden


class ServedHead(nn.Module):
    """All that is run for targets alone. Gives their final states, context vectors and hidden layer."""

    def __init__(self, body: Body, head: Head) -> None:
        super().__init__()
        self.body, self.head = body, head

    def forward(self, states: Tensor, word_and_topic: Tensor) -> tuple[Tensor, ...]:
        # With a third axis, a linear layer is exported as the plain product that gets quantised.
        final = self.body.finish(states[None])
        return tuple(own.squeeze(0) for own in (final, *self.head(final, word_and_topic[None])))


class HeadGradient(nn.Module):
    """The gradient, by each of the head's two inputs, of its output's product with a direction. For clues."""

    def __init__(self, head: Head) -> None:
        super().__init__()
        self.head = head

    def forward(self, states: Tensor, hidden: Tensor, directions: Tensor) -> tuple[Tensor, Tensor]:
        by_input = (directions @ self.head.output.weight * hidden.sign()) @ self.head.hidden.weight
        by_state = by_input[:, :WIDTH] + directions @ self.head.direct.weight
        # The layer norm is taken as a fixed scale.
        return by_state / (states * states).mean(1, keepdim=True).sqrt(), by_input[:, WIDTH:]
