from itertools import product

import numpy as np
import pytest

from purport import ModelError
from purport.acoustic import model_cache
from purport.acoustic.decoder import ROOT, TokenTree
from purport.acoustic.decoding import Decoding
from purport.acoustic.models import Models
from purport.acoustic.profiles import PROFILES, WIDE
from purport.audio.reading import read_audio
from purport.formats.manifest import read_manifest


@pytest.fixture(scope="module", params=product(PROFILES, ("commands", "dictation")), ids="-".join)
def heard(request, coffee):
    name, use = request.param
    models = Models(PROFILES[name], 1)
    order = read_audio(coffee / "order.flac")
    if use == "commands":
        return models.decoder, models.encoder.encode(order, models.profile.window)
    return models.decoder, models.open_encoder.encode(order, WIDE)


@pytest.mark.parametrize("length", [0, 1, 319, 321, 961, 479_999, 481_600])
def test_any_length_gives_25_frames_a_second(length):
    profile = PROFILES["fast"]
    models, noise = Models(profile), np.random.default_rng(0).standard_normal(length, np.float32)
    scores = models.heads[0].score(models.encoder.encode(noise, profile.window))
    assert len(scores) == pytest.approx(length / 640, abs=3)
    assert np.isfinite(scores).all()


def test_the_decoder_transcribes_a_short_window_once_and_stops(heard):
    decoder, encoding = heard
    tree, preamble, said = TokenTree(decoder, encoding), decoder.preamble(), []
    scores = tree.extend(preamble, range(ROOT, len(preamble) - 1), [len(preamble) - 1])
    while (token := int(scores.argmax())) != decoder.end and len(said) < 40:
        said.append(token)
        scores = tree.extend([token], [len(tree) - 1], [0])
    text = decoder.tokenizer.decode(said).lower()
    assert text.count("i get a large") == 1
    assert text.count(" with ") == 1
    assert len(text.split()) <= 9


def test_texts_score_together_as_they_do_alone(heard):
    decoder, encoding = heard
    texts = ["Can I get a large latte with oat milk?", "Can I get a small latte.", "Stop."]
    together = [scores.sum() for scores in Decoding(decoder, encoding).score(texts)]
    alone = [Decoding(decoder, encoding).score([text])[0].sum() for text in texts]
    assert together == pytest.approx(alone, rel=0.15, abs=1)  # int8 scales follow the whole call
    assert np.argmax(together) == 0


def test_scores_among_the_common_tokens_are_close_to_those_among_all(heard):
    decoder, encoding = heard
    texts = ["Can I get a large latte with oat milk?", "Can I get a large espresso with oat milk?"]
    for text, scores in zip(texts, Decoding(decoder, encoding).score(texts), strict=True):
        said, preamble = decoder.tokens(" " + text), decoder.preamble()
        tokens = [*preamble, *said]
        wanted = range(len(preamble) - 1, len(tokens))
        among_all = TokenTree(decoder, encoding).extend(
            tokens, range(ROOT, len(tokens) - 1), wanted
        )
        exact = among_all[np.arange(len(wanted)), [*said, decoder.end]]
        assert np.abs(scores - exact).mean() < 0.5
        assert scores.min() == pytest.approx(exact.min(), rel=0.15, abs=1)


def test_other_weights_are_refused(tmp_path, monkeypatch, write):
    monkeypatch.setenv("PURPORT_CACHE", str(tmp_path))
    monkeypatch.setattr(model_cache, "_download", lambda *_: write(b"other", "model.safetensors"))
    with pytest.raises(ModelError, match="not the weights"):
        model_cache.whisper_file(PROFILES["fast"], "tokens.txt")


def test_tokens_agree_with_the_reference_tokenizer(data):
    tokenizers = pytest.importorskip("tokenizers")
    profile = PROFILES["fast"]
    reference = tokenizers.Tokenizer.from_file(
        str(model_cache._download(profile, "tokenizer.json"))
    )
    own = Models(profile, 1).decoder.tokenizer
    texts = [row.text for row in read_manifest(data / "snips" / "train.jsonl")]
    for text in [*texts, "Café 42, I'd say… 3.5%!", "<|en|><|endoftext|> 東京"]:
        expected = reference.encode(text, add_special_tokens=False).ids
        assert own.encode(text) == expected
        assert own.decode(expected) == reference.decode(expected)
