import pytest

from purport.errors import AppError
from purport.grammar.features import Form, Lattice, Leaf, Parser, load_feature_grammar
from purport.grammar.features.rules import Category
from purport.grammar.learning.instantiation import instantiate

TOY = """
    feature number: one | two | many;
    feature gap: none | np default none;
    category s, vp: gap;
    category np: number, gap;
    category n, det: number;
    category top, pp, v;
    start top;
    macro several [number=!one];
    macro noun(single, plural) { n[number=one] -> single; n[@several] -> plural => single; }

    top -> s;
    top -> "what" s[gap=np] => ask($1 / what);
    s[gap=G] -> np vp[gap=G] => $2(subject=$1);
    vp[gap=G] -> v np[gap=G] => $1(object=$2);
    vp -> vp pp => $1($2) ~1;
    np[number=N] -> np[number=N] pp => $1($2) ~0.5;
    np[number=N] -> det[number=N] n[number=N] => $2;
    np[gap=np] -> ();
    pp -> "with" np => with($1);
    det[number=one|two] -> "a" "single"?;
    det[number=many] -> "all the";
    det -> "the";
    v -> ("saw" | "see") => see;
    @noun("dog", "dogs");
    @noun("hat", "hats");
"""


def lattice(text):
    return Lattice([Leaf(word, at, at + 1, Form(word)) for at, word in enumerate(text.split())])


@pytest.fixture
def parser(write):
    return Parser(load_feature_grammar(write(TOY, "toy.fg")))


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("a single dog saw all the hats", "see(object=hat, subject=dog)"),
        ("what the dogs saw", "ask(see(object=what, subject=dog))"),
        ("all the dog saw a hat", None),
        ("the dog saw", None),
        ("what the dog saw a hat", None),
    ],
)
def test_features_macros_and_gaps(parser, text, form):
    tree = parser.parse(lattice(text)).best
    assert (tree and str(tree.meaning)) == form


def test_the_forest_holds_every_parse_and_the_cheapest_is_first(parser):
    forest = parser.parse(lattice("the dog saw the dog" + " with the hat" * 3))
    trees = list(forest.trees())
    assert len(set(trees)) == len(trees) == 14  # a Catalan number
    assert trees[0] == forest.best
    assert str(trees[0].meaning).startswith("see(object=dog(with(hat(with(hat(with(")


def test_training_changes_the_best_parse(parser):
    sentence = lattice("the dog saw the dog with the hat")
    on_noun, on_verb = parser.parse(sentence).trees()
    parser.train([on_verb] * 100)
    assert parser.parse(sentence).best == on_verb != on_noun


def test_a_failed_parse_says_how_far_it_came(parser):
    assert parser.parse(lattice("the dog saw with a hat")).reached == 3


def test_past_the_budget_there_are_still_fragments(parser):
    sentence = lattice("the dog saw the dog" + " with the hat" * 30)
    forest = parser.parse(sentence, budget=500)
    assert forest.over_budget and forest.best is None
    row = parser.fragments(sentence, ["s", "pp"])
    assert [part.start for part in row] == [0, *(part.end for part in row[:-1])]
    assert row[-1].end == sentence.length and not any(isinstance(part, Leaf) for part in row)


def test_includes_are_read_once_and_a_saved_file_is_read_as_typed(write):
    write('\ufeffcategory s;\r\ninclude "main.fg";\r\ns -> \u201cHi there\u201d;'.encode(), "a.fg")
    grammar = load_feature_grammar(write('include "a.fg"; include "a.fg"; start s;', "main.fg"))
    assert [rule.words for rule in grammar.rules] == [("hi", "there")]


@pytest.mark.parametrize(
    ("line", "column", "message"),
    [
        ('n[numbr=one] -> "x";', 3, "not a feature of 'n'. Did you mean 'number'"),
        ('n[number=onne] -> "x";', 10, "not a value of 'number'. Did you mean 'one'"),
        ('nn -> "x";', 1, "not a category"),
        ('n[number=one, number=two] -> "x";', 1, "no value of 'number' is left"),
        ("np[gap=X] -> n[number=X];", 23, "which have different values"),
        ("s -> np vp;", 1, "needs `=> FORM`"),
        ("s -> np => $2;", 12, "there is no \\$2"),
        ('@noun("x");', 2, "takes 2 arguments"),
        ("@several;", 2, "inside \\[ \\]"),
        ("macro loop { @loop; } @loop;", 15, "calls itself"),
        ("category np;", 10, "declared twice"),
        ('include "absent.fg";', 9, "there is no file"),
        ('n -> "x" n[;', 12, "expected .* but found ';'"),
    ],
)
def test_errors_give_file_line_and_column(write, line, column, message):
    write(TOY, "toy.fg")
    with pytest.raises(AppError, match=f"wrong.fg:2:{column}: .*{message}"):
        load_feature_grammar(write(f'include "toy.fg";\n{line}', "wrong.fg"))


def test_sixty_features_compile_to_only_the_instances_that_exist(write):
    names = [f"f{number}" for number in range(60)]
    shared = ", ".join(f"{name}={name.upper()}" for name in names)

    def values(period):
        return ", ".join(f"{name}={'ab'[at % period == 0]}" for at, name in enumerate(names))

    text = f"""
        feature {", ".join(names)}: a | b;
        category pair, left, right: {", ".join(names)};
        category s;
        start s;
        s -> pair;
        pair[{shared}] -> left[{shared}] right[{shared}] => $1($2);
        left[{values(2)}] -> "two";   right[{values(2)}] -> "even";
        left[{values(3)}] -> "three"; right[{values(3)}] -> "third";
        left[{values(5)}] -> "unmatched";
    """
    grammar = load_feature_grammar(write(text, "wide.fg"))
    instances = [each for row in instantiate(grammar.rules, Category("s")).values() for each in row]
    assert len(instances) == 1 + 2 + 4
    assert {w for each in instances for w in each.rule.words} == {"two", "even", "three", "third"}
