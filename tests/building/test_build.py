import bz2
import gzip
import lzma
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from polyseme import Polyseme, PolysemeError
from polyseme.building import corpus
from polyseme.building.build import BuildOptions
from polyseme.building.command import OutputOptions, run_build
from polyseme.building.shards import ParserSpec
from polyseme.building.space import counting, reduction, weighting
from polyseme.building.space.vocabulary import choose_vocabulary
from polyseme.building.tasks import save
from polyseme.building.work_folder import ExecutionOptions
from polyseme.store.folders import cache_folder
from polyseme.store.space import Space
from samples import MONEY, SHORE
from servers import run

TEXT = "\n".join(MONEY + SHORE) + "\n"


def test_ppmi_worked_by_hand(tmp_path):
    (tmp_path / "c.txt").write_text("Cats purr.\ncat, purr\ndog bark\n\ndog purr\n")
    built = run("build", tmp_path / "c.txt", "-o", tmp_path / "s", "--min-count", 1, "--window", 1, "--workers", 1)
    assert "5 rows by 4 columns, from 8 words." in built.stdout, built.stderr
    space = Space(tmp_path / "s", tmp_path)
    assert (space.forms, space.columns) == (
        ["purr", "dog", "bark", "cat", "cats"],
        ["purr", "cat", "dog", "bark"],
    )
    # There are 8 pairs. "purr" has 3 of them, 2 with the lemma "cat", which is the context in 2.
    ratios = [[1, 8 / 3, 4 / 3, 1], [4 / 3, 1, 1, 4], [1, 1, 4, 1], [8 / 3, 1, 1, 1], [8 / 3, 1, 1, 1]]
    np.testing.assert_allclose(space.ppmi[np.arange(5)], np.log(ratios), atol=weighting.PPMI_STEP / 2)


def test_the_space_is_the_same_however_the_corpus_is_stored_divided_or_read(tmp_path, monkeypatch):
    (tmp_path / "plain.txt").write_text(TEXT.replace("bank", "<b>bank</b>") * 4)
    folder = tmp_path / "parts"
    (folder / "deep").mkdir(parents=True)
    (folder / "a.txt.gz").write_bytes(gzip.compress(TEXT.encode()))
    (folder / "b.BZ2").write_bytes(bz2.compress(TEXT.rstrip().encode()))
    (folder / "deep" / "c.xz").write_bytes(lzma.compress(TEXT.encode()))
    (folder / "d.txt").write_bytes(TEXT.replace("\n", "\r\n").encode("utf-8-sig"))
    (folder / ".DS_Store").write_bytes(b"\xff\x00")

    def build(source, name, workers, *, parse):
        options = BuildOptions(window=10, rows=80, columns=40, min_count=3, triples=100, parse=parse, tag_words=0)
        output, parser_spec = (
            OutputOptions(folder=tmp_path / name, compress=parse),
            ParserSpec(None, "en", cache_folder()),
        )
        run_build([source], output, options, parser_spec, ExecutionOptions(workers=workers), tmp_path)

    build(tmp_path / "plain.txt", "one", 1, parse=False)
    monkeypatch.setattr(corpus, "SHARD_CHARACTERS", 500)
    monkeypatch.setattr(counting, "_BAND_CELLS", 20_000)
    monkeypatch.setattr("polyseme.building.space.matrices._SHARDS_A_TASK", 2)
    build(folder, "many", 2, parse=True)

    one, many = (Space(tmp_path / name, tmp_path) for name in ("one", "many"))
    assert (one.forms, one.columns, one.ppmi.codes.shape) == (many.forms, many.columns, (80, 40))
    np.testing.assert_array_equal(one.ppmi[np.arange(80)], many.ppmi[np.arange(80)])
    first, second = (space.topical[np.arange(80)] for space in (one, many))
    np.testing.assert_allclose(first @ first.T, second @ second.T, atol=0.05)
    (row,) = Polyseme(space=tmp_path / "one", home=tmp_path).token_vector(SHORE[0], word="bank")
    assert (len(row.vector), row.fallback) == (40, None)


@given(st.lists(st.sampled_from(["a", "b", "c", "d", ",", "\n"]), max_size=40), st.integers(1, 4))
def test_counts_match_the_obvious_loop(tmp_path_factory, stream, window):
    stream = ["a", "b", *stream]
    words = choose_vocabulary(Counter(form for form in stream if form != "\n"), str, rows=9, columns=9, min_count=1)
    tokens = np.array([words.number_of[form] for form in stream if form != "\n"], np.int32)
    opens = np.array([before == "\n" for before, form in pairwise(["\n", *stream]) if form != "\n"], np.uint8)
    shard = save(tmp_path_factory.mktemp("shard") / "shard", tokens=tokens, opens=opens)
    counts = counting.count_band(
        0, [shard], words.index, counting.layout_of(words, columns=9, window=window, views=True)
    )

    flat, decaying = np.zeros((2, len(words.forms), len(words.lemmas)))
    for paragraph in "".join(stream).replace(",", "").split("\n"):
        for i, word in enumerate(paragraph):
            for j, context in enumerate(paragraph):
                if 0 < abs(i - j) <= window:
                    cell = words.forms.index(word), words.lemmas.index(context)
                    flat[cell] += 1
                    decaying[cell] += window + 1 - abs(i - j)
    np.testing.assert_array_equal(counts["ppmi"].toarray(), flat)
    np.testing.assert_array_equal(counts["topical"].toarray(), decaying)
    lines = "".join(stream).split("\n")
    pairs = [
        (line[i], i + step)
        for line in lines
        for i in range(len(line))
        for step in (-2, -1, 1, 2)
        if 0 <= i + step < len(line)
    ]
    assert counts["positional"].sum() == sum(word != "," for word, _ in pairs)


def test_quantising_keeps_zeros_and_positives():
    codes = weighting.ppmi_codes(sparse.csr_array(np.array([[0, 1e-6, 1.0, 1e3]], np.float32)))
    assert codes.tolist() == [[0, 1, 5, 255]]


def test_the_reduction_is_the_svd_without_its_first_component():
    rows = (np.random.default_rng(0).normal(size=(300, 120)) * 0.9 ** np.arange(120)).astype(np.float32)
    ours = rows @ reduction.projection(lambda basis: rows.T @ (rows @ basis), 120, 5)
    left, singular, _ = np.linalg.svd(rows, full_matrices=False)
    np.testing.assert_allclose(abs(ours), abs(left[:, 1:6] * singular[1:6] ** 0.5), atol=1e-3)


def test_a_corpus_with_no_line_breaks_is_still_cut_into_shards(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "SHARD_CHARACTERS", 300_000)
    (tmp_path / "c.txt").write_text("word " * 400_000)
    shards = list(corpus.shards([tmp_path / "c.txt"], lambda _: None))
    assert max(map(len, shards)) < 600_000
    assert [word for shard in shards for word in shard.split()] == ["word"] * 400_000


@pytest.mark.parametrize(
    ("name", "contents", "message"),
    [
        ("c.txt", "café".encode("latin-1"), "not UTF-8"),
        ("c.gz", gzip.compress(b"a b" * 99)[:20], "cannot be read"),
        ("c.txt", b"PAR1\x15 words", "Parquet"),
        ("c.xz", lzma.compress(b'[{"text": "A bank."}]'), "JSON array"),
    ],
)
def test_an_unreadable_file_is_named(tmp_path, name, contents, message):
    (tmp_path / name).write_bytes(contents)
    with pytest.raises(PolysemeError, match=f"{name}.*{message}"):
        list(corpus.shards([tmp_path / name], lambda _: None))


def test_too_little_text_is_one_line_of_error(tmp_path):
    (tmp_path / "c.txt").write_text("")
    failed = run("build", tmp_path / "c.txt", "-o", tmp_path / "s", "--workers", 1)
    assert (failed.returncode, failed.stderr.splitlines()[-1][:29]) == (1, "Error: The corpus has 0 words")
    assert "Traceback" not in failed.stderr


def quick_build(source, home, work=None, **output):
    options = BuildOptions(window=2, rows=80, columns=40, min_count=1, triples=100, parse=False, tag_words=0)
    execution = ExecutionOptions(workers=1, work=work)
    return run_build(
        [source], OutputOptions(**output), options, ParserSpec(None, "en", cache_folder()), execution, home
    )


@pytest.mark.parametrize(
    ("existing", "order"),
    [
        ("s/matrix.h5", {}),
        ("s/relations.h5", {"base": "bundled"}),
        ("s/domains/sport.h5", {"base": "bundled"}),
        ("s/domains/finance.h5", {"sort_domains": True}),
        ("domains/rivers.h5", {"folder": None, "domain": "Rivers"}),
    ],
)
def test_nothing_is_built_over_unasked(tmp_path, existing, order):
    (tmp_path / existing).parent.mkdir(parents=True)
    (tmp_path / existing).write_text("old")
    with pytest.raises(PolysemeError, match=f"{existing} exists.*--force"):
        quick_build(tmp_path / "unread.txt", tmp_path, **{"folder": tmp_path / "s"} | order)


def test_a_build_deletes_only_its_own_files_and_keeps_links_and_modes(tmp_path):
    folder, real = tmp_path / "s", tmp_path / "real.h5"
    theirs = [folder / ".work" / name for name in ("notes.txt", "polyseme-steps/notes.txt", "parsed-v1-x/notes.txt")]
    for file in theirs:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(TEXT)
    real.touch(0o600)
    (folder / "matrix.h5").symlink_to(real)
    # The corpus may lie in the work folder, beside the shards that are kept there.
    first = quick_build(theirs[0], tmp_path, folder / ".work", folder=folder, force=True)
    assert list(folder.glob(".work/tokenised-*/*.h5"))
    assert quick_build(theirs[0], tmp_path, folder=folder, force=True) == first
    stored = [folder / f"{name}.h5" for name in ("compact", "matrix", "relations")]
    assert {file for file in tmp_path.rglob("*") if file.is_file()} == {*theirs, *stored, real}
    assert ((folder / "matrix.h5").is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
