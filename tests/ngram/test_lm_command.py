import json

import pytest
from typer.testing import CliRunner

from purport.cli.lm import app
from purport.errors import PurportError

TEXT = "it's a small latte\nit's a large latte\na small tea please\nthank you\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text(TEXT)

    def run(line):
        result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in line else result.stdout

    run("train text.txt -o m.arpa --order 3")
    return run


def test_unknown_words_are_counted_and_left_out(run, tmp_path):
    (tmp_path / "other.txt").write_text("thank you Kindly\n")
    found = run("score m.arpa other.txt --json")
    assert (found["tokens"], found["unknown"], found["sentences"]) == (4, 1, 1)
    assert 1 < found["perplexity"] < 10


@pytest.mark.parametrize(
    ("name", "content", "option"),
    [
        ("a.txt", "\ufeff" + TEXT.replace("\n", " \r\n\r\n").replace(" a ", "\xa0a\t"), ""),
        ("a.txt", "".join(f"<s> {line} </s>\n" for line in TEXT.splitlines()), ""),
        ("a.txt", TEXT.upper().replace("'", "’").replace("\n", "!\n--\n"), "--prose"),
        ("a.jsonl", "\n".join(json.dumps({"text": t.title()}) for t in TEXT.splitlines()), ""),
    ],
)
def test_files_as_users_save_them(run, tmp_path, name, content, option):
    (tmp_path / name).write_bytes(content.encode())
    run(f"train {name} -o again.arpa {option}")
    assert (tmp_path / "again.arpa").read_bytes() == (tmp_path / "m.arpa").read_bytes()
    assert run(f"score m.arpa {name} --json {option}") == run("score m.arpa text.txt --json")


def test_prose_finds_the_words_of_an_upper_case_model(run, tmp_path):
    (tmp_path / "upper.txt").write_text(TEXT.upper())
    run("train upper.txt -o upper.arpa")
    assert run("score upper.arpa text.txt --json --prose") == run("score m.arpa text.txt --json")


def test_classes_travel_with_the_model(run, tmp_path):
    (tmp_path / "classes.yaml").write_text("size: [small, large, twelve ounce]")
    (tmp_path / "compounds.txt").write_text("thank you\n")
    (tmp_path / "new.txt").write_text("it's a twelve ounce tea please\n")
    run("train text.txt -o c.arpa --classes classes.yaml --compounds compounds.txt --phrases 4")
    assert "\tthank_you\t" in (tmp_path / "c.arpa").read_text()
    assert run("score c.arpa new.txt --json")["unknown"] == 0


def test_mixing_prints_the_fitted_weights(run, tmp_path):
    (tmp_path / "cars.txt").write_text("start the car\n")
    run("train cars.txt -o cars.arpa")
    weights = run("mix m.arpa cars.arpa --tune text.txt -o both.arpa").split()[::2]
    assert float(weights[0]) > 0.9
    assert run("score both.arpa cars.txt --json")["unknown"] == 0


def test_an_adaptive_model_adapts_by_default(run, tmp_path):
    turns = [{"text": text, "speaker": n % 2} for n, text in enumerate(TEXT.splitlines())]
    (tmp_path / "turns.jsonl").write_text("\n".join(map(json.dumps, turns)))
    run("adapt turns.jsonl -o m.zip")
    default, mixture, fixed = (
        run(f"score m.zip turns.jsonl --json {option}")
        for option in ("", "--adapt mixture", "--adapt none")
    )
    assert default == mixture != fixed == run("score m.arpa text.txt --json")


@pytest.mark.parametrize(
    ("content", "message"),
    [("\n\n", "no words"), ('{"text": "a"}\nb\n', ":2:1: invalid JSON"), ("[]", "no text")],
)
def test_bad_text_names_the_cause(run, tmp_path, content, message):
    (tmp_path / "bad.jsonl").write_text(content)
    with pytest.raises(PurportError, match=message):
        run("train bad.jsonl -o bad.arpa")
