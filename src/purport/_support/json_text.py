"""JSON that a user wrote: nothing in it is dropped silently, and every fault is placed."""

import json
import re
from collections import Counter
from typing import Any

from purport.errors import Location, PurportError

_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


class _RepeatedKeyError(Exception):
    pass


def parse_json(text: str, where: Location, advice: str) -> Any:
    """A whole file, or the line that `where` names. `advice` says how to write it."""
    try:
        content = _DECODER.decode(text)
        if _SURROGATE.search(text):
            json.dumps(content, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        place = Location(where.file, where.line or error.lineno, error.colno)
        raise PurportError(f"invalid JSON: {error.msg}. {advice}", place) from error
    except _RepeatedKeyError as error:
        raise PurportError(f"{error.args[0]!a} is given twice. Join the two.", where) from error
    except UnicodeEncodeError as error:
        half = error.object[error.start]
        raise PurportError(f"{half!a} is half a character. Remove it.", where) from error
    except RecursionError as error:
        raise PurportError("this is nested too deeply. Flatten it.", where) from error
    except ValueError as error:
        raise PurportError("a number has too many digits. Put it in quotes.", where) from error
    return content


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(mapping := dict(pairs)) < len(pairs):
        raise _RepeatedKeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return mapping


# Tables that Python writes have NaN for an empty cell.
_DECODER = json.JSONDecoder(object_pairs_hook=_mapping, parse_constant=lambda _: None)
