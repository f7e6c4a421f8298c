"""The models as plain data: safetensors, with one tensor that holds JSON, after a checksum."""

import hashlib
import json
from dataclasses import fields
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from purport.errors import AppError
from purport.understanding.statistics.gazetteer import Gazetteer
from purport.understanding.statistics.intents import Classifier
from purport.understanding.statistics.tagger import Scheme, Tagger

_VERSION = b"3"  # raise it whenever stored weights would be read differently


def pack(classifier: Classifier, tagger: Tagger | None) -> bytes:
    facts = {"classifier": _facts(classifier)}
    tensors = {f"classifier.{name}": values for name, values in classifier.weights.items()}
    if tagger:
        facts |= {"scheme": _facts(tagger.scheme), "gazetteer": _facts(tagger.gazetteer)}
        tensors |= {f"tagger.{name}": values for name, values in tagger.weights.items()}
    tensors["facts"] = np.frombuffer(json.dumps(facts).encode(), np.uint8)
    body = save({name: np.ascontiguousarray(values) for name, values in tensors.items()})
    return _checksum(body) + body


def unpack(stored: bytes) -> tuple[Classifier, Tagger | None]:
    damaged = AppError("the app's text models are damaged or of another version. Build it again.")
    size = len(_checksum(b""))
    if stored[:size] != _checksum(body := stored[size:]):
        raise damaged
    try:
        tensors = load(body)
        facts = json.loads(tensors["facts"].tobytes())
        classifier = Classifier(**facts["classifier"], weights=_under("classifier.", tensors))
        if "scheme" not in facts:
            return classifier, None
        scheme, gazetteer = Scheme(**facts["scheme"]), Gazetteer(**facts["gazetteer"])
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise damaged from error
    return classifier, Tagger(scheme, gazetteer, _under("tagger.", tensors))


def _checksum(body: bytes) -> bytes:
    return hashlib.blake2b(body, digest_size=16, person=_VERSION).digest()


def _facts(part: Classifier | Scheme | Gazetteer) -> dict[str, Any]:
    return {f.name: getattr(part, f.name) for f in fields(part) if f.name != "weights"}


def _under(prefix: str, tensors: dict[str, Any]) -> dict[str, Any]:
    return {
        name.removeprefix(prefix): values.astype(np.float32)
        for name, values in tensors.items()
        if name.startswith(prefix)
    }
