"""`/v1/audio/transcriptions`, as OpenAI's clients expect it."""

import json
import math
from typing import Any, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.responses import JSONResponse, PlainTextResponse, Response

from purport.dictation.transcript import Segment, Transcript
from purport.result import Result
from purport.servers.requests import read_upload, recognised, upload_schema, validated
from purport.servers.service import Service


class _Fields(BaseModel):
    """Others, such as `prompt` and `temperature`, are ignored."""

    model: str = Field("purport", description="Any name.")
    response_format: Literal["json", "text", "verbose_json", "srt", "vtt"] = "json"
    stream: bool = False


def openai_routes(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1", tags=["OpenAI"])

    @routes.post("/audio/transcriptions", openapi_extra=upload_schema(_Fields))
    async def transcribe(request: Request) -> Response:
        """The text is empty for a rejection. JSON has the meaning too."""
        audio, given = await read_upload(request)
        fields = validated(_Fields, given)
        return _response(*await recognised(service, audio, {}), fields)

    @routes.get("/models")
    async def models() -> dict[str, Any]:
        return {"object": "list", "data": [await model("purport")]}

    @routes.get("/models/{name:path}")
    async def model(name: str) -> dict[str, Any]:
        """Every name stands for the app, as it does in a transcription."""
        return {"id": name, "object": "model", "created": 0, "owned_by": "purport"}

    return routes


def _response(result: Result, seconds: float, fields: _Fields) -> Response:
    text = result.text if result.accepted else ""
    if fields.stream:
        events = [
            {"type": "transcript.text.delta", "delta": text},
            {"type": "transcript.text.done", "text": text},
        ]
        lines = "".join(f"data: {json.dumps(event)}\n\n" for event in events)
        return Response(lines, media_type="text/event-stream")
    segments = (Segment(result.start or 0, min(result.end or 0, seconds), text),) if text else ()
    if fields.response_format in ("text", "srt", "vtt"):
        return PlainTextResponse(Transcript(segments).write(fields.response_format))
    record = result.as_json()
    content = {
        key: record[key] for key in ("accepted", "intent", "slots", "confidence", "commands")
    }
    if fields.response_format == "verbose_json":
        words = [{"word": w.text, "start": w.start, "end": w.end} for w in result.words if text]
        content |= {"task": "transcribe", "language": "english", "duration": seconds}
        content |= {"words": words, "segments": [_segment(s, result) for s in segments]}
    return JSONResponse({"text": text, **content})


def _segment(segment: Segment, result: Result) -> dict[str, Any]:
    """Clients require the figures of Whisper's decoding, which are given neutral values."""
    neutral = {"seek": 0, "tokens": [], "temperature": 0, "compression_ratio": 1}
    doubt = {"avg_logprob": math.log(max(result.confidence, 1e-9)), "no_speech_prob": 0}
    said = {"id": 0, "start": segment.start, "end": segment.end, "text": segment.text}
    return said | doubt | neutral
