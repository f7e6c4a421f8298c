"""Word classes from YAML or JSON: each name with its phrases, or with their weights."""

from collections import defaultdict
from pathlib import Path

import yaml

from purport.errors import Location, PurportError
from purport.files import read_text
from purport.ngram.corpus import written_words
from purport.ngram.units import Units

_SHAPE = "Write a class like 'size: [small, extra large]' or 'size: {small: 3, extra large: 1}'."


def read_classes(path: Path, *, prose: bool = False) -> Units:
    """With `prose`, the phrases are split as prose is."""
    text = read_text(path, megabytes=64)
    try:
        root = yaml.compose(text, yaml.BaseLoader)  # keeps "no" and "07" as words
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = Location(path, mark.line + 1 if mark else None)
        raise PurportError(f"this is not YAML or JSON. {_SHAPE}", where) from error
    if not isinstance(root, yaml.MappingNode):
        raise PurportError(f"there are no classes in it. {_SHAPE}", Location(path))
    units = Units()
    for name, members in root.value:
        where = Location(path, name.start_mark.line + 1)
        try:
            added = Units.of_classes({_text(name): _weights(members, prose)})
        except ValueError as error:
            raise PurportError(f"this is no class. {_SHAPE}", where) from error
        except PurportError as error:
            raise PurportError(str(error), where) from error
        if added.members.keys() & units.members.keys():
            raise PurportError(f"class {name.value} is defined twice. Join the two.", where)
        units |= added
    return units


def _weights(members: yaml.Node, prose: bool) -> dict[str, float]:
    if isinstance(members, yaml.ScalarNode):
        raise ValueError(members.value)
    weights: defaultdict[str, float] = defaultdict(float)
    for member in members.value:
        is_weighted = isinstance(members, yaml.MappingNode)
        phrase = _text(member[0] if is_weighted else member)
        words = written_words(phrase) if prose else phrase.split()
        weights[" ".join(words)] += float(_text(member[1])) if is_weighted else 1
    return weights


def _text(node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise ValueError(node.value)
    return str(node.value)
