import contextlib
import json

import pytest

import purport
from purport.cli import main
from purport.formats.list_notation import read_lists_file
from purport.formats.manifest import read_manifest

EXAMPLES = """text,intent,size,count
"a large latte, please",order,large,
two small lattes,order,small,2
cancel my order,cancel,,
how much is it,,,
"""
MEANT = [
    ("a large latte, please", "order", {"size": "large"}),
    ("two small lattes", "order", {"size": "small", "count": 2}),
    ("cancel my order", "cancel", {}),
    ("how much is it", None, {}),
]
LISTS = "size,drink\nsmall,latte\nlarge,green tea\n,7\n"


def separated(text, separator):
    return text.replace(",", separator).replace(f"latte{separator} please", "latte, please")


SAVED_AS = {
    "plain": lambda text: text,
    "semicolons": lambda text: separated(text, ";"),
    "tabs": lambda text: separated(text, "\t").replace('"', ""),
    "stated": lambda text: "sep=|\n" + separated(text, "|"),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "title": lambda text: "Our coffee shop\n\n" + text,
    "padded title": lambda text: '"Coffee, tea and more",,,\n,,,\n' + text,
    "title and semicolons": lambda text: "Coffee, tea;;;\n" + separated(text, ";"),
    "empty rows": lambda text: text.replace("\n", "\n,,,\n\n"),
    "empty columns": lambda text: "".join(f",{line},,\n" for line in text.splitlines()),
    "short rows": lambda text: text.replace(",,\n", "\n").replace(",\n", "\n"),
    "spaces": lambda text: separated(text, ", "),
    "markdown": lambda text: f"```csv\n{text}```\n",
    "header twice": lambda text: text + text.splitlines()[0],
}


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_a_table_is_read_however_it_was_saved(write, saved):
    rows = read_manifest(write(saved(EXAMPLES).encode(), "a.csv"))
    assert [(row.text, row.intent, row.slots) for row in rows] == MEANT
    lists = read_lists_file(write(saved(LISTS).encode(), "lists.csv"))
    assert lists == {"size": ["small", "large"], "drink": ["latte", "green tea", 7]}


@pytest.mark.parametrize("name", ["a.csv", "a.TSV", "a.txt"])
def test_a_table_is_an_app(write, name):
    path = write(EXAMPLES if name == "a.csv" else SAVED_AS["tabs"](EXAMPLES), name)
    app = purport.load(path, strategy="grammar")
    assert app.intents == ["cancel", "order"]
    assert app.parse("two large lattes").slots == {"size": "large", "count": 2}
    assert app.definition.rejects == ("how much is it",)


def test_tables_on_the_command_line(write, capsys, monkeypatch):
    app, lists = (
        write(EXAMPLES + "a large latte,order,large,\n", "a.csv"),
        write("Size\nsmall\nhuge\n", "lists.csv"),
    )
    tests = write("Text;Intent;size\na huge latte;order;huge\na small latte;order;huge", "t.csv")
    arguments = ["test", app, tests, "--lists", lists, "--strategy", "grammar", "--json"]
    monkeypatch.setattr("sys.argv", ["purport", *map(str, arguments)])
    with contextlib.suppress(SystemExit):
        main()
    printed = json.loads(capsys.readouterr().out)
    assert [(each["id"], each["verdict"]) for each in printed["failures"]] == [("3", "wrong")]


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("Sentence,Label\nbrew [mochas](drink=mocha),order", {"drink": "mocha"}),
        ('text,intent,slots,accent\nbrew mochas,order,"{""n"": 2}",Irish', {"n": 2}),
        ("text,intent,slot:n,accent\nbrew mochas,order,2.0,Irish", {"n": 2}),
        ("id;text;intent;n;note\n7;brew mochas;order;2,5;hard", {"n": 2.5}),
        ('Text,Intent,CupCount,Remarks\nbrew mochas,order,"1,200",hard', {"cupCount": 1200}),
        ("TEXT,INTENT,N\nbrew mochas,order,2", {"n": 2}),
        ("Text,Intent,Slot:N\nbrew mochas,order,2", {"N": 2}),
        (",text,intent,category\n0,brew mochas,order,007", {"category": "007"}),
    ],
)
def test_ways_to_give_slots(write, text, slots):
    (row,) = read_manifest(write(text, "a.csv"))
    assert (row.text, row.intent, row.slots) == ("brew mochas", "order", slots)


@pytest.mark.parametrize(
    ("text", "lists"),
    [
        ("city\nParis, Texas\nRome\nBonn", {"city": ["Paris, Texas", "Rome", "Bonn"]}),
        ("Our cities\n\ncity\nRome", {"city": ["Rome"]}),
        ("city\n\nRome", {"city": ["Rome"]}),
        ("city,n\nRome\nBonn\nOslo", {"city": ["Rome", "Bonn", "Oslo"], "n": []}),
        ("list,value\ntea,chai,masala\ntea,green", {"tea": [{"chai": ["masala"]}, {"green": []}]}),
    ],
)
def test_shapes_of_lists(write, text, lists):
    assert read_lists_file(write(text, "lists.csv")) == lists


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("brew a latte,order\n", "a.csv:1: no row names a column `text`"),
        ("text,intent\n", "no rows below"),
        ("text,intent\nyes, please,agree\n", "a.csv:2: 'agree' is in a column without a name"),
        ('text,intent\nno,deny\n"yes,agree\nmaybe,ask\n', "a.csv:3: .*Close its quotes"),
        ("text,intent,a,a\ngo,go,,\n", "two columns are named 'a'"),
        ("intent,text\ngo,start\n,begin\nstop,halt\n,cease\n", "a.csv:3: .*merged cell"),
        ("text,intent,size\na big one,order,big\na small one,,small\n", "a.csv:3: .*no intent"),
        ("text,intent,size\na big one,order,large\n", r"mark it as \[words\]\(size=large\)"),
    ],
)
def test_faults_are_named(write, text, message):
    with pytest.raises(purport.PurportError, match=message):
        purport.load(write(text, "a.csv"))


def test_a_value_in_two_spellings_is_one_value(write):
    path = write("text,intent,size\na large one,go,Large\nthe large one,go,large", "a.csv")
    result = purport.load(path, strategy="grammar").parse("the large one")
    assert (result.slots, result.confidence) == ({"size": "Large"}, 1)


def test_columns_without_a_header_are_not_read_as_words(write):
    with pytest.raises(purport.PurportError, match=r"a.txt:1: tabs part these lines"):
        purport.load(write("brew a latte\torder\ncancel it\tcancel\n", "a.txt"))
    app = purport.load(write("text, please\ntext\ncall me\n", "a.txt"))
    assert app.parse("text please").accepted
