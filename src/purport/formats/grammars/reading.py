"""Picks the reader for a grammar file."""

from pathlib import Path

from purport.formats.source import Source

GRAMMAR_SUFFIXES = (".grxml", ".xml", ".gram", ".abnf", ".jsgf", ".gsl", ".grammar", ".ini")


def read_grammar(path: Path, source: Source) -> Source:
    """SRGS and JSGF share their extensions, and are told apart by the header."""
    from purport.formats.grammars.parsing import grammar_text

    suffix = path.suffix.lower()
    if suffix == ".ini":
        from purport.formats.grammars.rhasspy import read_rhasspy

        return read_rhasspy(path, source)
    if suffix in (".gsl", ".grammar"):
        from purport.formats.grammars.gsl import read_gsl

        return read_gsl(path, source)
    from purport.formats.grammars.jsgf import has_jsgf_header, read_jsgf

    text = grammar_text(path)
    if has_jsgf_header(text) or (suffix == ".jsgf" and not text.lstrip().startswith("#ABNF")):
        return read_jsgf(path, source)
    from purport.formats.grammars.srgs import read_srgs

    return read_srgs(path, source)
