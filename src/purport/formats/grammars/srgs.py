"""SRGS 1.0 grammars, which may refer to other local files in either form."""

from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import url2pathname

from purport.errors import AppError
from purport.formats.grammars.abnf import read_abnf
from purport.formats.grammars.expressions import Rule, Use
from purport.formats.grammars.grxml import read_grxml
from purport.formats.grammars.linking import Files, exported, link, public_rules, rule_named
from purport.formats.grammars.lowering import lower
from purport.formats.grammars.parsing import grammar_text
from purport.formats.grammars.srgs_document import KEYPAD, Document
from purport.formats.source import Source


def read_srgs(path: Path, source: Source) -> Source:
    """What can be said is the root rule, or else any public rule."""
    files = Files(path, _read)
    header, rules = files.main.header, files.main.rules
    starts = [rules[header.root]] if header.root else public_rules(rules.values(), path)
    linked = link(starts, lambda use: _resolve(use, files))
    source.state_language(header.language if header.mode == "voice" else KEYPAD)
    source.files = files.further()
    return lower(linked, source)


def _read(path: Path) -> Document:
    text = grammar_text(path)
    return read_grxml(path, text) if text.lstrip().startswith("<") else read_abnf(path, text)


def _resolve(use: Use, files: Files[Document]) -> Rule:
    own, where = files[use.where], use.where
    address, _, name = use.name.partition("#")
    if name and not address:
        return own.rules[name]
    other = files.open(_local_path(use, own.header.base), where)
    if (use.media_type or other.media_type).partition(";")[0].strip() != other.media_type:
        message = f"{address} is {other.media_type}, not {use.media_type}. Mend the type."
        raise AppError(message, where)
    if other.header.mode != own.header.mode:
        message = f"{address} is a {other.header.mode} grammar. Give both files the same mode."
        raise AppError(message, where)
    if name:
        return exported(rule_named(name, other.rules, where), where)
    if not other.header.root:
        raise AppError(f"{address} has no root rule. Name a rule, as in {address}#name.", where)
    return other.rules[other.header.root]


def _local_path(use: Use, base: str | None) -> Path:
    try:
        own = Path(use.where.file).absolute().as_uri()
        address = urlsplit(urljoin(urljoin(own, base or ""), use.name))
    except ValueError as error:
        raise AppError(f"{use.name!r} is not an address. Mend it.", use.where) from error
    local = url2pathname(address.path)
    if address.scheme != "file" or address.netloc or local.startswith(("//", "\\\\")):
        message = f"{address.geturl()} is not a local file, and nothing is fetched or built in."
        raise AppError(f"{message} Put the grammar beside this one, and refer to that.", use.where)
    return Path(local)
