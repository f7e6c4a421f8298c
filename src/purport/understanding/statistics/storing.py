"""The models as plain data: safetensors, with one tensor that holds JSON, after a checksum."""

import hashlib
import json
from dataclasses import asdict
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from purport.errors import AppError
from purport.understanding.statistics.crf import Field
from purport.understanding.statistics.gazetteer import Gazetteer
from purport.understanding.statistics.intents import Classifier
from purport.understanding.statistics.pretrained import ENCODER
from purport.understanding.statistics.tagger import Tagger

_VERSION = 4  # raise it whenever stored weights would be read differently
_CHECKSUM_BYTES = 16


def pack(classifier: Classifier, tagger: Tagger | None) -> bytes:
    facts: dict[str, Any] = {"intents": classifier.intents, "firsts": classifier.firsts}
    tensors = {f"classifier.{name}": values for name, values in classifier.weights.items()}
    if tagger:
        features = {intent: field.features for intent, field in tagger.fields.items()}
        facts |= {
            "gazetteer": asdict(tagger.gazetteer),
            "slots": tagger.slots,
            "features": features,
        }
        tensors |= {"centre": tagger.centre, "components": tagger.components.astype(np.float16)}
        for intent, field in tagger.fields.items():
            tensors |= {f"weights.{intent}": field.weights, f"steps.{intent}": field.steps}
    tensors["facts"] = np.frombuffer(json.dumps(facts).encode(), np.uint8)
    body = save({name: np.ascontiguousarray(values) for name, values in tensors.items()})
    return _checksum(body) + body


def is_current(stored: bytes) -> bool:
    """Whether the models are whole, and were trained by this version on this encoder."""
    return stored[:_CHECKSUM_BYTES] == _checksum(stored[_CHECKSUM_BYTES:])


def unpack(stored: bytes) -> tuple[Classifier, Tagger | None]:
    try:
        tensors = load(stored[_CHECKSUM_BYTES:])
        facts = json.loads(tensors.pop("facts").tobytes())
        tensors = {name: values.astype(np.float32) for name, values in tensors.items()}
        names = ("landmarks", "mixing", "topics", "usual_topics")
        weights = {name: tensors[f"classifier.{name}"] for name in names}
        classifier = Classifier(facts["intents"], facts["firsts"], weights)
        if "slots" not in facts:
            return classifier, None
        fields = {
            intent: Field(own, tensors[f"weights.{intent}"], tensors[f"steps.{intent}"])
            for intent, own in facts["features"].items()
        }
        projection = tensors["centre"], tensors["components"]
        return classifier, Tagger(
            Gazetteer(**facts["gazetteer"]), *projection, facts["slots"], fields
        )
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise AppError("the app's text models are damaged. Build it again.") from error


def _checksum(body: bytes) -> bytes:
    key = f"{_VERSION} {ENCODER.version}".encode()
    return hashlib.blake2b(body, digest_size=_CHECKSUM_BYTES, key=key).digest()
