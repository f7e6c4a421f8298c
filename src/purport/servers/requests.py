"""What clients send: options for one utterance, and uploads, which never touch the disk."""

import io
from collections.abc import Callable
from datetime import date
from typing import Any, TypeVar, cast

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from purport.app import App
from purport.audio.decoding import FORMATS
from purport.audio.reading import TooLongError, read_utterance
from purport.audio.samples import SAMPLE_RATE, Samples
from purport.errors import PurportError
from purport.options import CallOptions
from purport.recognition.hearing import Heard
from purport.result import Result
from purport.servers.options import MAX_BYTES
from purport.servers.service import RefusedError, Service

_MOST_SAMPLES = 2**24  # over all channels
_Answer = TypeVar("_Answer")
_Model = TypeVar("_Model", bound=BaseModel)


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid")

    lists: dict[str, Any] | None = Field(None, description="Replace the app's lists.")
    intents: list[str] | None = Field(None, description="Accept only these.")
    today: date | None = Field(None, description="For dates such as 'tomorrow'.")
    transcript: bool | None = Field(None, description="Give rejected speech an open transcript.")

    def for_call(self) -> CallOptions:
        return cast(CallOptions, self.model_dump(include={*Options.model_fields}))


class _InMemory(MultiPartParser):
    spool_max_size = MAX_BYTES  # a larger file would go to a temporary one


def validated(model: type[_Model], content: object) -> _Model:
    """The content is JSON text, or plain data."""
    is_json = isinstance(content, str | bytes)
    try:
        return (model.model_validate_json if is_json else model.model_validate)(cast(Any, content))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the request"
        raise PurportError(f"{place}: {first['msg']}.") from error


async def read_upload(request: Request) -> tuple[bytes, dict[str, str]]:
    """The audio, which is a form's `file` or else the whole body, and the other fields."""
    fields = dict(request.query_params)
    if not request.headers.get("content-type", "").startswith("multipart/form-data"):
        return await request.body(), fields
    try:
        parser = _InMemory(request.headers, request.stream(), max_files=1, max_part_size=MAX_BYTES)
        form = await parser.parse()
    except MultiPartException as error:
        raise PurportError(f"the form cannot be read. {error.message}") from error
    try:
        if not isinstance(file := form.get("file"), UploadFile):
            raise PurportError("the form has no file. Send the audio as the field 'file'.")
        texts = {name: value for name, value in form.items() if isinstance(value, str)}
        return await file.read(), fields | texts
    finally:
        await form.close()


async def recognised(service: Service, upload: bytes, options: CallOptions) -> tuple[Result, float]:
    """With the recording's length."""
    return await run_on_speech(service, upload, lambda app, heard: app.recognize(heard, **options))


async def run_on_speech(
    service: Service, upload: bytes, job: Callable[[App, Heard], _Answer]
) -> tuple[_Answer, float]:
    """With the recording's length. The speech is found first, since long speech waits apart."""

    def hear(app: App) -> tuple[Heard, float]:
        samples = _decoded(upload)
        return app.hear(samples, SAMPLE_RATE), len(samples) / SAMPLE_RATE

    heard, seconds = await service.run(hear)
    spoken = heard.speech.end - heard.speech.start if heard.speech else 0.0
    return await service.run(lambda app: job(app, heard), spoken), seconds


def _decoded(upload: bytes) -> Samples:
    """No more is unpacked than one utterance can hold."""
    try:
        return read_utterance(io.BytesIO(upload), None, _MOST_SAMPLES, "Send a shorter one.")
    except TooLongError as error:
        raise RefusedError(413, str(error)) from error


def upload_schema(model: type[BaseModel]) -> dict[str, Any]:
    """For OpenAPI: a form with the audio and the model's fields."""
    audio = {"type": "string", "format": "binary", "description": f"{FORMATS}."}
    fields = {"file": audio, **model.model_json_schema()["properties"]}
    form = {"schema": {"type": "object", "required": ["file"], "properties": fields}}
    content = {"multipart/form-data": form, "audio/*": {"schema": audio}}
    return {"requestBody": {"required": True, "content": content}}
