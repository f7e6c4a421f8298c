"""An adaptive model as a zip file of ARPA files and its settings."""

import zipfile
from pathlib import Path

import numpy as np
from pydantic import BaseModel, TypeAdapter

from purport._support.archives import unzipped
from purport.errors import Location, PurportError
from purport.files import read_bytes, replacing
from purport.ngram.adaptive.mixture import GATE_SHAPE
from purport.ngram.adaptive.model import AdaptiveModel
from purport.ngram.adaptive.settings import Settings
from purport.ngram.arpa_reader import MAX_MEGABYTES, parse_arpa
from purport.ngram.arpa_writer import arpa_text

FORMAT = 1  # raise it, and add a migration, whenever a member or a setting is read differently
_HEADER = "header.json"


class _Header(BaseModel):
    format: int = 1  # the first files have no header


def write_adaptive(model: AdaptiveModel, path: Path | str) -> None:
    members = [model.general, *(model.roles[role] for role in model.settings.role_weights)]
    with (
        replacing(Path(path)) as partial,
        zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.writestr(_HEADER, _Header(format=FORMAT).model_dump_json())
        archive.writestr("settings.json", TypeAdapter(Settings).dump_json(model.settings))
        for name, member in zip(_arpa_names(model.settings), members, strict=True):
            archive.writestr(name, "".join(arpa_text(member)))


def read_model(path: Path | str) -> AdaptiveModel:
    """Read an adaptive model, or an ARPA file as one with no roles."""
    content = read_bytes(Path(path), MAX_MEGABYTES)
    if not content.startswith(b"PK\x03\x04"):
        return AdaptiveModel(parse_arpa(content, path))
    try:
        members = unzipped(content, MAX_MEGABYTES, Location(path))
        if _Header.model_validate_json(members.get(_HEADER, b"{}")).format > FORMAT:
            message = "a newer Purport built this file. Upgrade to read it."
            raise PurportError(message, Location(path))
        settings = TypeAdapter(Settings).validate_json(members["settings.json"])
        general, *roles = (
            parse_arpa(members[name], f"{path}/{name}") for name in _arpa_names(settings)
        )
        if np.shape(settings.gate) != GATE_SHAPE or any(r.words != general.words for r in roles):
            raise ValueError("its parts do not match")
    except (KeyError, ValueError) as error:
        message = "this is no whole adaptive model. Build it again with `purport lm adapt`."
        raise PurportError(message, Location(path)) from error
    return AdaptiveModel(general, dict(zip(settings.role_weights, roles, strict=True)), settings)


def _arpa_names(settings: Settings) -> list[str]:
    return ["general.arpa", *(f"role-{n + 1}.arpa" for n in range(len(settings.role_weights)))]
