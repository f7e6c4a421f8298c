import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from purport.dictation.fusion import Fusion, Prefix
from purport.dictation.options import Options
from purport.dictation.speakers import SpeakerTurn, read_rttm
from purport.dictation.transcript import Segment, Transcript
from purport.errors import PurportError
from purport.evaluation.words import WordErrors, align, word_errors
from purport.ngram.adaptive.model import AdaptiveModel
from purport.ngram.spellings import Spellings
from purport.ngram.training import train

TALK = Transcript(
    (
        Segment(0.5, 2.0, "Is x < y?", "Q&A"),
        Segment(3599.9996, 3601.25, "It is.", "B"),
        Segment(3602, 3603, "Yes.", "B"),
    )
)


def test_text_has_a_line_for_each_turn():
    assert TALK.write("text") == "Q&A: Is x < y?\nB: It is. Yes.\n"
    assert Transcript((Segment(0, 1, "One."), Segment(1, 2, "Two."))).write("text") == "One. Two.\n"
    assert Transcript(()).write("text") == "\n"


def test_json_is_one_line():
    (line,) = TALK.write("json", name="a.wav").splitlines()
    fields = json.loads(line)
    assert (fields["id"], fields["text"]) == ("a.wav", "Is x < y? It is. Yes.")
    assert fields["segments"][0] == {"start": 0.5, "end": 2, "speaker": "Q&A", "text": "Is x < y?"}


def test_subtitles():
    assert "\n\n2\n01:00:00,000 --> 01:00:01,250\nB: It is.\n\n3\n" in TALK.write("srt")
    first = "WEBVTT\n\n00:00:00.500 --> 00:00:02.000\n<v Q&amp;A>Is x &lt; y?\n\n"
    assert TALK.write("vtt").startswith(first)


@given(st.lists(st.text("ab-", min_size=1, max_size=12), min_size=1, max_size=80))
def test_long_segments_become_short_cues_and_lose_nothing(words):
    written = Transcript((Segment(10, 40, " ".join(words)),)).write("srt")
    cues = [cue.split("\n") for cue in written.strip().split("\n\n")]
    assert [word for cue in cues for line in cue[2:] for word in line.split()] == words
    assert all(len(cue) <= 4 and max(map(len, cue)) <= 42 for cue in cues)
    assert (cues[0][1][:12], cues[-1][1][-12:]) == ("00:00:10,000", "00:00:40,000")


def test_rttm(tmp_path):
    path = tmp_path / "turns.rttm"
    path.write_text(";; note\nSPEAKER a 1 1.5 2 <NA> <NA> x\nSPEAKER b 1 0 1 <NA> <NA> y <NA>\n")
    assert read_rttm(path, ["a"]) == [[SpeakerTurn("x", 1.5, 3.5)]]
    with pytest.raises(PurportError, match="no turns for c"):
        read_rttm(path, ["c"])
    path.write_text("\nSPEAKER a 1 1,5 2 <NA> <NA> x\n")
    with pytest.raises(PurportError, match="rttm:2: this is no turn"):
        read_rttm(path, ["a"])


def fused(model, pieces):
    options = Options(lm_weight=1, word_penalty=0, unknown_word=-50)
    fusion = Fusion(AdaptiveModel(model).start(), Spellings(model), lambda _: 0, "", options)
    prefix = Prefix()
    for piece in pieces:
        (prefix,) = fusion.extend(prefix, [piece])
    return prefix.score


@pytest.mark.parametrize(
    "pieces", [[" It's", " post", " ", " "], [" it", "’s", " P", "ost", "."], [' "it\'s post" ']]
)
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_words_score_the_same_however_they_are_cut_and_written(pieces, case):
    model = train(map(case, ["it's post", "it's postal"]))
    expected = model.word_scores([case("it's post")])[1][:-1].sum()
    assert fused(model, pieces) == pytest.approx(expected)


def test_an_open_word_scores_as_all_that_it_may_become():
    model = train(["postal", "postmaster", "other"])
    expected = np.logaddexp(*(model.log_probability(w, ["<s>"]) for w in ("postal", "postmaster")))
    assert fused(model, [" post"]) == pytest.approx(expected)
    assert fused(model, [" post", "s"]) == pytest.approx(-50)


def test_word_errors():
    found = word_errors("a b c d e".split(), "x b d e f".split())
    assert found == WordErrors(correct=3, substitutions=1, deletions=1, insertions=1)
    assert (found + found).rate == 0.6


@given(*[st.lists(st.sampled_from("abc"), max_size=6)] * 2)
def test_the_alignment_is_the_cheapest(said, heard):
    def cheapest(a, b):
        if not a or not b:
            return 3 * len(a + b)
        paired = cheapest(a[1:], b[1:]) + 4 * (a[0] != b[0])
        return min(paired, cheapest(a[1:], b) + 3, cheapest(a, b[1:]) + 3)

    found = word_errors(said, heard)
    assert 4 * found.substitutions + 3 * (found.deletions + found.insertions) == cheapest(
        said, heard
    )
    assert [word for word, _ in align(said, heard) if word] == said
