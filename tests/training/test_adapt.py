import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
import soundfile
import typer
from typer.testing import CliRunner

import purport
from purport import AudioError, ModelError, PurportError
from purport.acoustic.head import HeadFiles
from purport.acoustic.profiles import PROFILES
from purport.building.app_file import read_parts
from purport.cli.adapt import adapt as adapt_command

pytest.importorskip("torch")
pytest.importorskip("piper")

from purport.training import adaptation, cases
from purport.training.adaptation import AdaptOptions, Comparison, adapt
from purport.training.app_prompts import app_prompts

FAST = PROFILES["fast"]
ORDER = "can i get a large latte with oat milk"
SMALL = {"profile": "fast", "minutes": 0.25, "voices": ["en_US-john-medium"]}


@pytest.fixture
def app(coffee):
    return purport.load(coffee, profile="fast")


@pytest.fixture
def manifest(write):
    return lambda *rows: write("\n".join(map(json.dumps, rows)), "own.jsonl")


def test_prompts_fill_free_text_use_the_pronunciations_and_are_not_all_commands(templates):
    app = templates(
        "brew a cortado for {note}",
        lists={"note": {"type": "text"}},
        pronunciations={"cortado": "cor tah doe"},
        reject=["what is a mocha"],
    )
    prompts = list(app_prompts(app, minutes=10))
    commands = [prompt for prompt in prompts if prompt.is_command]
    assert 0.45 < len(commands) / len(prompts) < 0.75
    assert all(prompt.text.startswith("brew a cortado for ") for prompt in commands)
    assert all("cor tah doe" in prompt.aloud.replace(",", "") for prompt in commands)
    assert len({prompt.text for prompt in commands}) > 0.9 * len(commands)
    assert not any("<" in prompt.aloud for prompt in prompts)
    assert "what is a mocha" in {prompt.text for prompt in prompts}


def test_an_adapted_file_holds_a_new_head_and_runs_without_torch(
    app, coffee, manifest, tmp_path, monkeypatch
):
    monkeypatch.setattr(Comparison, "is_kept", True)  # so few trials would decide by chance
    order, general = coffee / "order.flac", HeadFiles.read(FAST)
    soundfile.write(tmp_path / "room.wav", np.random.default_rng(0).normal(0, 0.1, 8000), 8000)
    own = manifest(*[{"audio": str(order), "text": ORDER}] * 2)
    app.save(first := tmp_path / "first.purport", parts=general.as_parts(FAST, "kitchen"))
    options = AdaptOptions(name="car", recordings=own, noises=[tmp_path / "room.wav"], **SMALL)
    comparison = adapt(purport.load(first, profile="fast"), first, options)

    assert "recorded commands (2): " in str(comparison)
    parts = read_parts(first)
    assert parts["heads/fast/kitchen.safetensors"] == general.weights
    assert parts["heads/fast/car.safetensors"] != general.weights
    refitted = json.loads(parts["heads/fast/car.json"])["first_pass"]
    assert refitted != json.loads(general.calibration)["first_pass"]
    script = (
        "import sys; sys.modules.update(torch=None, piper=None, scipy=None); import purport\n"
        "print(purport.load(sys.argv[1], profile='fast').recognize(sys.argv[2]).slots)"
    )
    run = subprocess.run([sys.executable, "-c", script, first, order], capture_output=True)
    assert run.stdout.decode().strip() == str(app.parse(ORDER).slots), run.stderr


def test_a_worse_head_is_left_out(app, coffee, manifest, tmp_path, monkeypatch):
    from purport.training.model import PhoneHead

    untrained = HeadFiles.read(FAST)._replace(weights=PhoneHead(2 * FAST.width).stored())
    monkeypatch.setattr(adaptation, "tuned_head", lambda *_, **__: untrained)
    monkeypatch.setattr(adaptation, "synthetic_cases", lambda *_: [])
    own = manifest(*[{"audio": str(coffee / "order.flac"), "text": ORDER}] * 2)
    output = tmp_path / "out.purport"
    comparison = adapt(app, output, AdaptOptions(recordings=own, **SMALL))
    assert "did worse" in str(comparison)
    assert not any(name.startswith("heads/") for name in read_parts(output))


def test_more_false_accepts_outweigh_a_small_gain():
    trials = Counter({"synthetic commands": 100, "other speech": 100})
    before = Counter({"synthetic commands": 4})
    assert Comparison("fast", trials, before, Counter({"other speech": 1})).is_kept
    assert not Comparison("fast", trials, before, Counter({"other speech": 2})).is_kept


def test_a_recording_with_only_a_meaning_gets_its_words(app, coffee, manifest):
    meant, audio = app.parse(ORDER), str(coffee / "order.flac")
    rows = manifest(
        {"audio": audio, "intent": meant.intent, "slots": meant.slots},
        {"audio": audio, "intent": None},
    )
    assert [case.speech.text for case in cases.recorded_cases(app, rows)] == [ORDER, ""]


def test_bad_input_fails_before_any_synthesis_and_writes_nothing(
    app, coffee, manifest, templates, tmp_path, monkeypatch
):
    monkeypatch.delattr(adaptation, "synthetic_cases")
    soundfile.write(silence := tmp_path / "silence.wav", np.zeros(8000), 8000)
    output = tmp_path / "out.purport"
    with pytest.raises(PurportError, match=r"must end in \.purport"):
        adapt(app, tmp_path / "out.yaml", AdaptOptions())
    with pytest.raises(PurportError, match="must be English"):
        adapt(templates("licht an", language="de"), output, AdaptOptions())
    with pytest.raises(AudioError, match=r"silence\.wav: this is silent"):
        adapt(app, output, AdaptOptions(noises=[silence]))
    for row, cause in (
        ({"text": ORDER}, 'no "audio"'),
        ({"audio": str(coffee / "order.flac")}, "nothing says what was said"),
        ({"audio": "silence.wav", "text": ORDER}, "no speech"),
    ):
        with pytest.raises(PurportError, match=rf"own\.jsonl:1: .*{cause}"):
            adapt(app, output, AdaptOptions(recordings=manifest(row)))
    assert {path.name for path in tmp_path.iterdir()} == {"app.yaml", "silence.wav", "own.jsonl"}


@pytest.mark.parametrize(
    ("option", "value"), [("--name", "../x"), ("--minutes", "0"), ("--profile", "huge")]
)
def test_the_command_refuses_bad_options(coffee, tmp_path, option, value):
    (command := typer.Typer()).command()(adapt_command)
    arguments = [str(coffee), "-o", str(tmp_path / "out.purport"), option, value]
    with pytest.raises(PurportError, match=option.strip("-")):
        CliRunner().invoke(command, arguments, catch_exceptions=False)


@pytest.mark.parametrize("damage", ["cut", "other profile"])
def test_a_head_that_does_not_fit_is_refused(app, coffee, tmp_path, damage):
    files = HeadFiles.read(FAST if damage == "cut" else PROFILES["accurate"])
    files = files._replace(weights=files.weights[:1000]) if damage == "cut" else files
    app.save(path := tmp_path / "app.purport", parts=files.as_parts(FAST, "own"))
    with pytest.raises(ModelError, match="purport adapt"):
        purport.load(path, profile="fast").recognize(coffee / "order.flac")
