import json

from typer.testing import CliRunner

from purport.cli import app


def test_free_text_and_dates_are_generated_as_sayable_words(write):
    path = write('intents: {book: {templates: ["book {date} for {text:who}"]}}')
    printed = CliRunner().invoke(app, ["generate", str(path), "-n", "2000", "--json"]).stdout
    rows = [json.loads(line) for line in printed.splitlines()]
    assert len(rows) == 2000
    assert {word for row in rows for word in row["slots"]["who"].split()} == {"something"}
