"""The HTTP port: native routes, OpenAI's, the stream, and the playground."""

from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request, WebSocket
from pydantic import Json
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles

from purport.app import App
from purport.errors import PurportError
from purport.grammar.lists import Values
from purport.recognition.hearing import Heard
from purport.servers.authoring import authoring_routes
from purport.servers.guard import error_response
from purport.servers.openai import openai_routes
from purport.servers.reloading import Reloader
from purport.servers.requests import (
    Options,
    read_upload,
    recognised,
    run_on_speech,
    upload_schema,
    validated,
)
from purport.servers.service import Service
from purport.servers.sockets import NativeSession

_PAGE = Path(__file__).parent / "playground"
_PAGE_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
_MOST_PHRASES = 2_000  # of each list that /v1/app gives


class _Text(Options):
    text: str


class _FormOptions(Options):
    lists: Json[dict[str, Any]] | None = None
    intents: Json[list[str]] | None = None


class _TextTurn(_Text):
    state: dict[str, Any] | None = None


class _SpokenTurn(_FormOptions):
    state: Json[dict[str, Any] | None] | None = None


def http_app(service: Service, reloader: Reloader) -> FastAPI:
    # FastAPI's own pages of documentation would load scripts from outside.
    api = FastAPI(title="Purport", version="1", docs_url=None, redoc_url=None)
    api.include_router(_native_routes(service))
    api.include_router(_dialogue_routes(service))
    api.include_router(authoring_routes(service, reloader))
    api.include_router(openai_routes(service))
    api.mount("/playground", StaticFiles(directory=_PAGE))
    if origins := service.options.origins:
        rules: dict[str, Any] = {"allow_methods": ["*"], "allow_headers": ["*"]}
        api.add_middleware(CORSMiddleware, allow_origins=origins, **rules)

    @api.exception_handler(PurportError)
    async def refuse(_: Request, error: PurportError) -> Response:
        return error_response(error)

    @api.get("/", include_in_schema=False)
    async def playground() -> Response:
        return FileResponse(_PAGE / "index.html", headers={"Content-Security-Policy": _PAGE_POLICY})

    @api.get("/health")
    async def health() -> dict[str, Any]:
        """Answers at once. `stale` says that the app's last edit could not be loaded."""
        return {"status": "ok", "clients": service.clients, "stale": service.fault is not None}

    return api


def _native_routes(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1", tags=["Purport"])
    text_body = {"content": {"application/json": {"schema": _Text.model_json_schema()}}}

    @routes.post("/recognize", openapi_extra=upload_schema(_FormOptions))
    async def recognize(request: Request) -> dict[str, Any]:
        """Understand one utterance of up to 30 s. `lists` and `intents` are written as JSON."""
        audio, fields = await read_upload(request)
        options = validated(_FormOptions, fields).for_call()
        result, _ = await recognised(service, audio, options)
        return result.as_json()

    @routes.post("/parse", openapi_extra={"requestBody": {"required": True, **text_body}})
    async def parse(request: Request) -> dict[str, Any]:
        """Understand typed text."""
        typed = validated(_Text, await request.body())
        return (await service.run(lambda app: app.parse(typed.text, **typed.for_call()))).as_json()

    @routes.get("/app")
    async def describe() -> dict[str, Any]:
        """The app's intents and lists, and why its last edit could not be loaded."""
        return {"name": service.name, "fault": service.fault, **_outline(service.app)}

    @routes.websocket("/stream")
    async def stream(socket: WebSocket) -> None:
        await NativeSession(service, socket).run()

    return routes


def _dialogue_routes(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1/dialogue", tags=["Purport"])
    text_body = {"content": {"application/json": {"schema": _TextTurn.model_json_schema()}}}

    @routes.post("/recognize", openapi_extra=upload_schema(_SpokenTurn))
    async def recognize_turn(request: Request) -> dict[str, Any]:
        """Take a spoken turn. `state` is that of the last reply, written as JSON."""
        audio, fields = await read_upload(request)
        turn = validated(_SpokenTurn, fields)

        def reply(app: App, heard: Heard) -> dict[str, Any]:
            dialogue = app.dialogue(turn.state)
            return {
                **dialogue.recognize(heard, **turn.for_call()).as_json(),
                "state": dialogue.state,
            }

        return (await run_on_speech(service, audio, reply))[0]

    @routes.post("/parse", openapi_extra={"requestBody": {"required": True, **text_body}})
    async def parse_turn(request: Request) -> dict[str, Any]:
        """Take a typed turn. `state` is that of the last reply."""
        turn = validated(_TextTurn, await request.body())

        def reply(app: App) -> dict[str, Any]:
            dialogue = app.dialogue(turn.state)
            return {
                **dialogue.parse(turn.text, **turn.for_call()).as_json(),
                "state": dialogue.state,
            }

        return await service.run(reply)

    return routes


def _outline(app: App) -> dict[str, Any]:
    lists = {
        name: {p: entry.value for entry in content.entries[:_MOST_PHRASES] for p in entry.phrases}
        for name, content in app.definition.lists.items()
        if isinstance(content, Values)
    }
    return {"intents": sorted(app.intents), "lists": lists}
