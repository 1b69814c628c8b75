"""Training holds its features as bytes, and gives what exact features would."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from polyseme import Limits, Polyseme
from polyseme.errors import LimitError
from polyseme.features.matrix import Features
from polyseme.features.quantisation import QuantisedRows, quantise
from polyseme.tagging.supervised import classifier, ridge, training
from samples import BANKS


@given(arrays(np.float32, array_shapes(min_dims=2, max_dims=2, max_side=70), elements=st.floats(-8, 8, width=32)))
def test_a_value_comes_back_within_half_a_step(rows):
    unpacked = QuantisedRows(quantise(rows))[:]
    assert np.abs(unpacked[:, : rows.shape[1]] - rows).max() <= np.abs(rows).max() / 253 + 1e-20
    assert not unpacked[:, rows.shape[1] :].any()


@pytest.mark.parametrize("most_for_dual", [10, 2_000])
def test_quantised_features_train_the_same_classifier(monkeypatch, most_for_dual):
    random = np.random.default_rng(0)
    senses = random.integers(5, size=300)
    rows = ((np.eye(70)[senses] + random.normal(size=(300, 70)) / 3) / 3).astype(np.float32)
    features = Features(rows, np.arange(301), random.integers(20, size=300), np.full(300, 0.2, np.float32))
    labels = [[str(sense)] for sense in senses]
    for module in (ridge, classifier):
        monkeypatch.setattr(module, "MOST_FOR_DUAL", most_for_dual)
    monkeypatch.setattr(ridge, "_SKETCHED", 50)
    exact, _ = classifier.train_classifier(replace(features, dense=rows.copy()), labels)
    monkeypatch.setattr(ridge, "_TARGETS_AT_ONCE", 2)
    packed, _ = classifier.train_classifier(features.quantised(), labels)
    for ours, theirs in zip(packed.predict(features), exact.predict(features), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=0.04)
    assert (packed.predict(features)[0].argmax(axis=1) == senses).mean() > 0.9


def test_features_and_weights_count_towards_the_limit(tmp_path):
    library = Polyseme(home=tmp_path, limits=Limits(max_training_bytes=200_000))
    assert library.train("small", BANKS).instances == len(BANKS)
    apart = [use | {"label": at} for at, use in enumerate(BANKS)]
    for instances, features in [(BANKS, "token_vector"), (apart, "blend")]:
        with pytest.raises(LimitError, match="POLYSEME_MAX_TRAINING_BYTES"):
            library.train("small", instances, features=features)
    assert list(library.model("small").words[0].senses) == ["money", "shore"]


def test_so_does_a_score_for_each_instance_and_sense(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "BYTES_IN_A_SCORE", 10**6)
    scores = 2 * len(BANKS) * 10**6
    assert Polyseme(home=tmp_path, limits=Limits(max_training_bytes=scores + 200_000)).train("fits", BANKS)
    with pytest.raises(LimitError, match="POLYSEME_MAX_TRAINING_BYTES"):
        Polyseme(home=tmp_path, limits=Limits(max_training_bytes=scores)).train("too-large", BANKS)
