"""The playground's routes: the app's outline and state, drafts of additions, saving and undoing."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel

from purport.servers.reloading import Reloader
from purport.servers.requests import validated
from purport.servers.service import RefusedError, Service
from purport.servers.workbench import Draft, Workbench


class _Undo(BaseModel):
    number: int


def authoring_routes(service: Service, reloader: Reloader) -> APIRouter:
    routes = APIRouter(prefix="/v1/playground", include_in_schema=False)
    workbench = Workbench(reloader)
    building = asyncio.Lock()

    def check_editing() -> None:
        if not service.options.edit:
            raise RefusedError(403, "this server changes no file. Start it with --edit.")

    @routes.get("/state")
    async def state() -> dict[str, Any]:
        return {
            "revision": reloader.revision,
            "loading": reloader.is_loading,
            "fault": service.fault,
        }

    @routes.get("/outline")
    async def outline() -> dict[str, Any]:
        found = await asyncio.to_thread(workbench.outline, service.app)
        return {"name": service.name, "saves": service.options.edit, **found}

    @routes.post("/draft")
    async def draft(request: Request) -> dict[str, Any]:
        written = validated(Draft, await request.body())
        return await service.run(lambda app: workbench.draft(app, written))

    @routes.post("/try")
    @routes.post("/save")
    async def build(request: Request) -> dict[str, Any]:
        check_editing()
        written, saves = validated(Draft, await request.body()), request.url.path.endswith("save")
        async with building:  # off the lanes, which a long build must not hold up
            return await asyncio.to_thread(workbench.build, service.app, written, saves)

    @routes.post("/undo")
    async def undo(request: Request) -> dict[str, Any]:
        check_editing()
        number = validated(_Undo, await request.body()).number
        await asyncio.to_thread(workbench.editor.undo, number)
        return {}

    return routes
