import contextlib
import gzip
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from purport.errors import PurportError
from purport.ngram.arpa_reader import parse_arpa, read_arpa
from purport.ngram.arpa_writer import write_arpa
from purport.ngram.choices import Smoothing
from purport.ngram.training import train
from purport.ngram.units import Units

TEXT = ["go forward ten meters", "go back two meters", "turn left", "go to the café"]
PROBES = [*TEXT, "go left ten", "meters go go", "go somewhere else", ""]
SMALL = b"""\\data\\
ngram 1=3
ngram 2=2

\\1-grams:
-0.3\t</s>
-99\t<s>\t-0.5
-0.3\tgo\t-0.25

\\2-grams:
-0.1\t<s> go
-0.2\tgo </s>

\\end\\
"""


@pytest.mark.parametrize("name", ["m.arpa", "m.arpa.gz"])
@pytest.mark.parametrize("order", [1, 3, 6])
def test_round_trip(tmp_path, name, order):
    model = train(TEXT, order, units=Units.of_classes({"n": {"two": 3, "a hundred": 1}}))
    write_arpa(model, tmp_path / name)
    again = read_arpa(tmp_path / name)
    assert again.units == model.units
    assert again.score_lines(PROBES) == pytest.approx(model.score_lines(PROBES), abs=1e-4)


@pytest.mark.parametrize("smoothing", Smoothing)
@pytest.mark.parametrize("order", [2, 3, 6])
def test_kenlm_scores_the_same(tmp_path, smoothing, order):
    kenlm = pytest.importorskip("kenlm")
    write_arpa(train(TEXT, order, smoothing=smoothing), tmp_path / "m.arpa")
    expected = [kenlm.Model(str(tmp_path / "m.arpa")).score(p) * math.log(10) for p in PROBES]
    assert read_arpa(tmp_path / "m.arpa").score_lines(PROBES) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("name", ["m.arpa", "m.arpa.gz"])
def test_peers_load_a_model_with_units(tmp_path, name):
    kenlm, pocketsphinx = map(pytest.importorskip, ("kenlm", "pocketsphinx"))
    model = train(TEXT, units=Units.of_compounds(["ten meters"]))
    write_arpa(model, tmp_path / name)
    assert "ten_meters" in kenlm.Model(str(tmp_path / name))
    logs = pocketsphinx.LogMath()
    loaded = pocketsphinx.NGramModel(pocketsphinx.Config(lw=1, wip=1), logs, str(tmp_path / name))
    expected = model.log_probability("ten_meters", ["go", "forward"])
    assert logs.log_to_ln(loaded.prob(["ten_meters", "forward", "go"])) == pytest.approx(
        expected, abs=0.01
    )


@pytest.mark.parametrize(
    "content",
    [
        SMALL,
        b"\xef\xbb\xbf" + SMALL.replace(b"\n", b"\r\n"),
        SMALL.replace(b"\t", b"  ").replace(b"\n", b" \n\n "),
        b"Made by hand; see \\data\\ below.\n" + SMALL.rstrip(),
        SMALL.replace(b"-99", b"-inf").replace(b"-0.25", b"-2.5e-01"),
        gzip.compress(SMALL),
        SMALL.replace(b"s>", b"S>"),
    ],
)
def test_layouts(content):
    assert parse_arpa(content).score("go go") == pytest.approx(-0.85 * math.log(10))


def test_capital_unk_is_the_unknown_word():
    model = parse_arpa(SMALL.replace(b"go", b"<UNK>"))
    assert model.score("anything") == pytest.approx(-0.3 * math.log(10))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        (b"\\data\\", b"data", 1, "no .data. line"),
        (b"ngram 2=2", b"ngram 3=2", 3, "2-grams must come next"),
        (b"ngram 2=2", b"ngram 2=x", 3, "expected .1-grams:"),
        (b"ngram 1=3", b"ngram 1=4", 10, "after 3, but .data. says 4"),
        (b"-0.2\t", b"oops\t", 12, "found 'oops'"),
        (b"-0.2\t", b"nan\t", 12, "found 'nan'"),
        (b"-0.2\t", b"0.2\t", 12, "no log probability"),
        (b"go </s>", b"stop </s>", 12, "'stop' is not in the 1-grams"),
        (b"s>", b"x>", 6, "lack <s> and </s>"),
        (b"</s>", b"end", 6, "lack </s>, so"),
        (b"go </s>", b"go", 12, "2 fields"),
        (b"go </s>", b"<s> go", 12, "listed twice"),
        (b"\tgo\t", b"\tg\xff\t", 8, "UTF-8"),
        (b" </s>\n\n\\end\\\n", b"", 12, "cut short"),
    ],
)
def test_faults_get_their_line_and_cause(old, new, line, cause):
    with pytest.raises(PurportError, match=f"^m.arpa:{line}: .*{cause}"):
        parse_arpa(SMALL.replace(old, new), "m.arpa")


@pytest.mark.parametrize("content", [SMALL.rstrip(), gzip.compress(SMALL)])
def test_every_cut_is_noticed(content):
    for length in range(len(content)):
        with pytest.raises(PurportError):
            parse_arpa(content[:length])


@given(st.integers(0, len(SMALL)), st.integers(0, 9), st.binary(max_size=4))
def test_damage_never_crashes(at, length, junk):
    with contextlib.suppress(PurportError):
        assert math.isfinite(parse_arpa(SMALL[:at] + junk + SMALL[at + length :]).score("go"))


def test_files_of_other_toolkits(data):
    models = {path.name: read_arpa(path) for path in (data / "formats" / "arpa").iterdir()}
    assert [len(order.ngrams) for order in models["turtle.lm"].orders[1:]] == [212, 177]
    expected = -0.1249387 - 0.60206 - 0.30103 - 0.30103 - 0.1760913
    assert models["104.lm.gz"].score("go forward ten meters") == pytest.approx(
        expected * math.log(10)
    )
    hello = models["hellongram.trigram.lm"]  # lists n-grams across the end of a sentence
    assert hello.score_lines(["you", "you"]) == pytest.approx([hello.score("you")] * 2)
