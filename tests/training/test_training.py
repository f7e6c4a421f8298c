import itertools

import numpy as np
import pytest

from purport._support.onnx_graph import writing_graph
from purport._support.onnx_session import open_session
from purport.acoustic.encoder import Encoder
from purport.acoustic.head import HeadFiles
from purport.acoustic.head_export import export_head
from purport.acoustic.model_cache import weights_file
from purport.acoustic.models import Models
from purport.acoustic.profiles import PROFILES
from purport.acoustic.whisper_export import export_encoder
from purport.acoustic.window import window_inputs
from purport.audio.reading import read_audio
from purport.languages.english.pronunciation import pronounce
from purport.languages.english.pronunciation.dictionary import lexicon_words
from purport.training.alignment import align
from purport.training.prompts import prompts


def certain(units):
    scores = np.full((len(units), 5), -20, np.float32)
    scores[np.arange(len(units)), units] = 0
    return scores


def test_alignment_picks_variants_allows_pauses_and_drops_other_speech():
    variants = {"a": [(1,), (2,)], "b": [(3, 4)]}
    said, other = certain([0, 2, 0, 0, 0, 0, 3, 3, 4]), certain([4, 4, 3, 1, 4, 1])
    words = align(["a", "b"], variants, [other, said])
    assert [(word.units, word.start, word.end) for word in words] == [((2,), 1, 2), ((3, 4), 6, 9)]
    assert not align(["a", "b"], variants, [other])


def test_the_training_text_says_nothing_of_coffee(data):
    text = " ".join(itertools.islice(prompts(data, lexicon_words(), seed=0), 20_000))
    assert "weather" in text
    assert not any(word in text for word in ("coffee", "latte", "espresso", "mocha"))


def test_a_head_learns_and_its_graph_agrees_with_it(tmp_path):
    torch = pytest.importorskip("torch")
    pytest.importorskip("piper")
    from purport.training.features import Sample
    from purport.training.fit import fit

    rng = np.random.default_rng(0)
    sound_of, words = rng.normal(size=(40, 32)), ["go", "stop", "left", "right"]
    phones = {word: ways[0] for word, ways in zip(words, pronounce(words), strict=True)}

    def take(word):
        frames = sound_of[np.repeat([0, *phones[word], 0], 2)]
        return (frames + rng.normal(0, 0.3, frames.shape)).astype(np.float16)

    head = fit([Sample(word, [take(word), take(word)]) for word in words * 60], epochs=8)
    with writing_graph(tmp_path / "head.onnx") as graph:
        export_head(graph, {name: value.numpy() for name, value in head.state_dict().items()})
    features = take("stop")[None, :-1].astype(np.float32)
    (logits,) = open_session(tmp_path / "head.onnx", 1).run(None, {"features": features})
    expected = head(torch.from_numpy(features)).detach()
    assert torch.log_softmax(torch.from_numpy(logits), -1) == pytest.approx(expected, abs=0.3)
    assert (
        tuple(unit for unit, _ in itertools.groupby(logits[0].argmax(1)) if unit) == phones["stop"]
    )


def test_the_loss_sees_every_frame_of_speech_that_the_shipped_head_knows(coffee):
    pytest.importorskip("torch")
    pytest.importorskip("piper")
    from purport.training.fit import _loss
    from purport.training.model import PhoneHead

    profile = PROFILES["fast"]
    features = (
        Models(profile).encoder.encode(read_audio(coffee / "order.flac"), profile.window).features
    )
    said = pronounce("can i get a large latte with oat milk".split())
    batch = [(features, [unit for ways in said for unit in ways[0]])]
    head = PhoneHead.read(HeadFiles.read(profile).weights).eval()
    assert _loss(head, batch, np.random.default_rng(0)).item() < 1.5


def test_an_encoder_learns_and_its_graph_agrees_with_it(coffee, tmp_path, monkeypatch):
    torch = pytest.importorskip("torch")
    pytest.importorskip("piper")
    from purport.training.augment import Augmenter
    from purport.training.encoder_model import TunableEncoder
    from purport.training.encoder_tuning import tune_encoder
    from purport.training.lessons import course
    from purport.training.model import PhoneHead
    from purport.training.speech import Utterance

    profile, order = PROFILES["fast"], read_audio(coffee / "order.flac")
    speech = [Utterance("can i get a large latte with oat milk", order)] * 4
    lessons = course(Models(profile), speech, [Utterance("milk", order[-12000:])] * 2)
    assert (len(lessons), any(lesson.is_clipped for lesson in lessons)) == (20, True)
    head = PhoneHead.read(HeadFiles.read(profile).weights)
    weights = weights_file(profile)
    encoder = TunableEncoder(profile, weights)
    monkeypatch.setattr("purport.training.encoder_tuning.TunableEncoder", lambda *_: encoder)
    changes = tune_encoder(profile, head, lessons, Augmenter([], [order], seed=0))

    def distance(first, second):
        return np.square(first - second).mean() / np.square(second).mean()

    inputs = window_inputs(order, profile.window)
    export_encoder(weights, profile, changes, tmp_path / "encoder.onnx")
    (exported,) = open_session(tmp_path / "encoder.onnx", 1).run(["memory"], inputs)
    _, memory = encoder(encoder.log_mel(torch.from_numpy(inputs["power"])), inputs)
    untuned = Encoder(profile).encode(order, profile.window).memory
    error = distance(exported, memory.detach().numpy())
    assert error < 0.03
    assert distance(exported[0, : len(untuned)], untuned) > error


def test_augmentation_is_seeded_and_finite():
    pytest.importorskip("scipy")
    from purport.training.augment import Augmenter

    speech = np.sin(np.arange(9000, dtype=np.float32))
    first, second = (Augmenter([np.zeros(500, np.float32), speech], [speech], seed=1) for _ in "ab")
    for _ in range(40):
        samples = first.distort(speech)
        assert np.array_equal(samples, second.distort(speech))
        assert samples.dtype == np.float32
        assert np.isfinite(samples).all()
