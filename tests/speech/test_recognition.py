"""End to end, with the real models. The example recording is synthetic speech."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import soxr

import purport
from purport.audio.reading import read_audio
from purport.evaluation.testing import Noise, run_trial, summary
from purport.formats.manifest import read_manifest

ORDER = {"size": "large", "drink": "latte", "milk": "oat milk"}
PROFILES = ["accurate", "fast"]


@pytest.fixture(scope="module", params=PROFILES)
def app(request, coffee):
    return purport.load(coffee, profile=request.param)


@pytest.fixture(scope="module")
def order(coffee):
    return read_audio(coffee / "order.flac")


def test_the_result_of_a_spoken_command(app, coffee):
    result = app.recognize(coffee / "order.flac")
    assert (result.accepted, result.intent, result.slots) == (True, "order", ORDER)
    assert result.text == "can i get a large latte with oat milk"
    assert {slot: result.text[start:end] for start, end, slot in result.spans} == ORDER
    assert 0.9 < result.confidence <= 1
    assert [word.text for word in result.words] == result.text.split()
    times = [time for word in result.words for time in (word.start, word.end)]
    assert times == sorted(times)
    assert 0.1 < times[0] < 0.6 < 2.2 < times[-1] < 2.6
    assert result.nbest[0].slots == ORDER
    assert len({repr(hypothesis.commands) for hypothesis in result.nbest}) == 12
    assert sum(hypothesis.confidence for hypothesis in result.nbest) <= 1 + 1e-6


def test_rate_level_depth_and_channels_change_nothing(app, order):
    stereo = np.stack([order, np.zeros_like(order)], axis=1)
    for samples, rate in [
        (soxr.resample(stereo, 16000, 44100), 44100),
        (soxr.resample(order, 16000, 8000), 8000),
        (order * 1e-3, 16000),
        ((order * 127 + 128).astype(np.uint8), 16000),
        (order.tolist(), 16000),
    ]:
        assert app.recognize(samples, sample_rate=rate).slots == ORDER


@pytest.mark.parametrize("length", [0, 1, 400, 16000, 480000])
def test_silence_and_hiss_are_rejections(app, length):
    for samples in (np.zeros(length), np.random.default_rng(0).normal(0, 0.1, length)):
        result = app.recognize(samples, sample_rate=16000)
        assert (result.accepted, result.intent, result.slots) == (False, None, {})


def test_an_unknown_thing_in_a_known_frame_is_rejected(coffee):
    result = purport.load(coffee, lists={"drink": ["cappuccino", "espresso"]}).recognize(
        coffee / "order.flac"
    )
    assert (result.accepted, result.intent, result.slots, result.spans) == (False, None, {}, [])
    assert result.text.startswith("can i get a large")
    assert result.confidence < 0.5


def test_a_listed_reject_is_heard(templates, coffee):
    said = "can I get a large latte with oat milk"
    result = templates(said, "stop", reject=[said]).recognize(coffee / "order.flac")
    assert (result.accepted, result.reason) == (False, "listed under reject")


def test_a_long_list_and_a_recursive_rule(coffee, templates):
    rng = np.random.default_rng(0)
    syllables = [consonant + vowel for consonant in "bdfgkmnprsvz" for vowel in "aeiou"]
    things = ["latte", "oat milk", *("".join(rng.choice(syllables, 3)) for _ in range(5000))]
    app = templates(
        "can I get a large <things>",
        rules={"things": "{thing} [with <things> [please]]"},
        lists={"thing": things},
    )
    assert app.recognize(coffee / "order.flac").commands[0].slots == {
        "thing": ["latte", "oat milk"]
    }


def test_a_long_recording_is_split_and_never_cut(app, order):
    recording = np.concatenate([order, np.zeros(8 * 16000, np.float32)] * 3)
    with pytest.raises(purport.AudioError, match="--split"):
        app.recognize(recording, sample_rate=16000)
    results = app.recognize_all(recording, sample_rate=16000)
    assert [result.slots for result in results] == [ORDER] * 3
    starts = [result.words[0].start for result in results]
    assert np.diff(starts) == pytest.approx(len(recording) / 3 / 16000, abs=0.1)


def test_threads_share_one_app(app, order):
    takes = [order, order[::-1], order[:30000]] * 3
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda samples: app.recognize(samples, 16000), takes))
    assert together == [app.recognize(samples, 16000) for samples in takes[:3]] * 3


def test_another_language_parses_but_does_not_listen(templates, coffee):
    app = templates("mach das Licht an", language="de")
    assert app.parse("Mach das Licht an!").accepted
    with pytest.raises(purport.AppError, match="must be English"):
        app.recognize(coffee / "order.flac")


def error_rate(app, manifest, noise=None):
    return summary([run_trial(app, row, noise) for row in read_manifest(manifest)])["error_rate"]


@pytest.mark.parametrize(("snr", "bar"), [(None, 0.01), (6, 0.05)])
def test_real_orders(data, snr, bar):
    folder = data / "barista"
    noise = snr and Noise(read_audio(folder / "kitchen.flac"), snr)
    assert (
        error_rate(purport.load(folder / "coffee_maker.yaml"), folder / "test.jsonl", noise) <= bar
    )


@pytest.mark.parametrize("profile", PROFILES)
def test_real_unrelated_sound_is_rejected(data, profile):
    app = purport.load(data / "barista" / "coffee_maker.yaml", profile=profile)
    rows = [
        row for name in ("offtopic", "an4") for row in read_manifest(data / name / "test.jsonl")
    ]
    files = [*(row.audio for row in rows), *(data / "noise" / "audio").glob("3-*")]
    assert sum(app.recognize(file).accepted for file in files) <= 0.005 * len(files)


def test_real_telephone_band_digits(data, templates):
    app = templates("{0..9:digit}")
    rows = read_manifest(data / "digits" / "test.jsonl")
    results = [app.recognize(row.audio) for row in rows]
    pairs = zip(results, rows, strict=True)
    marks = [(r.accepted, (r.guess or r).slots == {"digit": int(row.id[0])}) for r, row in pairs]
    assert sum(is_right for _, is_right in marks) >= 0.93 * len(rows)
    assert marks.count((True, True)) >= 0.85 * len(rows)
    assert marks.count((True, False)) <= 0.02 * len(rows)


def test_a_grammar_learned_from_fifty_examples(data):
    folder = data / "barista"
    lists = json.loads((folder / "values.json").read_text())
    app = purport.load(folder / "examples-50.jsonl", lists=lists, strategy="grammar")
    assert error_rate(app, folder / "test.jsonl") <= 0.02


def test_strategy_ngram_on_real_speech(data):
    app = purport.load(data / "an4" / "train.jsonl", strategy="ngram")
    trials = [run_trial(app, row) for row in read_manifest(data / "an4" / "test.jsonl")]
    assert summary(trials)["word_error_rate"] <= 0.07


def test_strategy_ngram_hears_a_phrasing_that_no_template_has(templates, coffee):
    lists = {"size": ["small", "large"], "drink": ["latte", "mocha"], "milk": ["oat milk", "cream"]}
    path = templates("can I get a {size} {drink}", "brew a {drink} with {milk}", lists=lists)._path
    assert not purport.load(path, strategy="grammar").recognize(coffee / "order.flac").accepted
    assert purport.load(path, strategy="ngram").recognize(coffee / "order.flac").slots == ORDER


def test_a_large_learned_grammar_does_not_piece_together_unrelated_talk(data):
    app = purport.load(data / "doctor" / "train.jsonl")
    orders = read_manifest(data / "barista" / "test.jsonl")[-20:]
    assert sum(app.recognize(row.audio).accepted for row in orders) <= 4
