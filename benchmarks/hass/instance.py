"""Runs Home Assistant on loopback, and prints its port and a token. Its own Python runs this.

Only the components that Assist needs are set up: no discovery, cloud, analytics or frontend.
It adds WebSocket commands under `stub/`, and stops when its standard input closes.
"""

import asyncio
import json
import logging
import socket
import sys
from datetime import timedelta
from pathlib import Path
from typing import Any

from homeassistant import auth, bootstrap, config_entries, core, loader  # isort: skip
from devices import STUBS
from homeassistant.components import intent, websocket_api
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.http.config import async_get_and_load_store as http_settings
from homeassistant.components.network import util as network
from homeassistant.helpers import area_registry, device_registry, entity_registry, floor_registry
from homeassistant.helpers.entity_component import DATA_INSTANCES
from homeassistant.helpers.service_info.hassio import HassioServiceInfo
from homeassistant.setup import async_setup_component

_LOOPBACK = "127.0.0.1"
_COMPONENTS = ("homeassistant", "websocket_api", "config", "wyoming", "automation", "script", "sun")


class Stubs:
    """Each public method is a command. A home has the form of the fixtures in `data/assist`."""

    def __init__(self, hass: core.HomeAssistant, entry_id: str) -> None:
        self._hass, self._entry_id = hass, entry_id
        self._entities: dict[str, Any] = {}
        self._calls: list[dict[str, Any]] = []
        hass.bus.async_listen("call_service", core.callback(lambda e: self._calls.append(e.data)))

    async def furnish(self, home: dict[str, Any]) -> dict[str, str]:
        """Replaces the home. Gives Home Assistant's id for each of its devices."""
        hass = self._hass
        areas, floors = area_registry.async_get(hass), floor_registry.async_get(hass)
        entities = entity_registry.async_get(hass)
        await self._clear()
        floor_ids = {name: floors.async_create(name).floor_id for name in home.get("floors", ())}
        area_ids = {
            area["id"]: areas.async_create(
                area["name"],
                aliases=set(area.get("aliases", ())),
                floor_id=floor_ids.get(area.get("floor")),
            ).id
            for area in home.get("areas", ())
        }
        device_ids: dict[str, str] = {}
        for device in home.get("devices", ()):
            device_ids[device["id"]] = self._add_device(device, device_ids, area_ids)
        for fixture in home["entities"]:
            domain = fixture["id"].partition(".")[0]
            stub = self._entities[fixture["id"]] = STUBS[domain](fixture)
            await hass.data[DATA_INSTANCES][domain].async_add_entities([stub])
            if device_id := device_ids.get(fixture.get("device")):
                entities.async_update_entity(stub.entity_id, device_id=device_id)
            else:
                area_id = area_ids.get(fixture.get("area"))
                entities.async_update_entity(stub.entity_id, area_id=area_id)
            async_expose_entity(hass, "conversation", stub.entity_id, fixture.get("exposed", True))
        return device_ids

    async def restore(self, states: dict[str, Any]) -> None:
        for entity_id, given in states.items():
            self._entities[entity_id].restore(given.get("state"), given.get("attributes") or {})

    async def calls(self) -> list[dict[str, Any]]:
        """The service calls and the timers since this was last asked."""
        await self._hass.async_block_till_done()
        calls, self._calls[:] = list(self._calls), []
        return calls

    async def discover(self, uri: str) -> str:
        """Adds a Wyoming service as the Supervisor's discovery does. Gives its entry's id."""
        flows = self._hass.config_entries.flow
        found = HassioServiceInfo({"uri": uri}, "Purport", "purport", uri)
        flow = await flows.async_init("wyoming", context={"source": "hassio"}, data=found)
        return (await flows.async_configure(flow["flow_id"], {}))["result"].entry_id

    async def forget(self, entry_id: str) -> None:
        await self._hass.config_entries.async_remove(entry_id)

    async def _clear(self) -> None:
        hass = self._hass
        for entity_id, stub in self._entities.items():
            await stub.async_remove(force_remove=True)
            entity_registry.async_get(hass).async_remove(entity_id)
        self._entities.clear()
        entity_registry.async_get(hass).deleted_entities.clear()  # or their aliases would return
        device_registry.async_get(hass).async_clear_config_entry(self._entry_id)
        for area_id in list((areas := area_registry.async_get(hass)).areas):
            areas.async_delete(area_id)
        for floor_id in list((floors := floor_registry.async_get(hass)).floors):
            floors.async_delete(floor_id)

    def _add_device(
        self, device: dict[str, Any], device_ids: dict[str, str], area_ids: dict[str, str]
    ) -> str:
        devices = device_registry.async_get(self._hass)
        own = {"identifiers": {("stub", device["id"])}, "name": device["name"]}
        if parent := device_ids.get(device.get("parent")):
            return devices.async_get_or_create_child(
                config_entry_id=self._entry_id, parent_device_id=parent, **own
            ).id
        added = devices.async_get_or_create(config_entry_id=self._entry_id, **own)
        devices.async_update_device(added.id, area_id=area_ids.get(device.get("area")))
        intent.async_register_timer_handler(self._hass, added.id, self._note_timer)
        return added.id

    def _note_timer(self, event: str, timer: intent.TimerInfo) -> None:
        data = {"name": timer.name, "seconds": timer.seconds}
        self._calls.append({"domain": "timer", "service": event, "service_data": data})


def _register(hass: core.HomeAssistant, stubs: Stubs, name: str) -> None:
    @websocket_api.websocket_command({"type": f"stub/{name}", "arguments": list})
    @websocket_api.async_response
    async def handle(_: object, connection: Any, message: dict[str, Any]) -> None:
        connection.send_result(message["id"], await getattr(stubs, name)(*message["arguments"]))

    websocket_api.async_register_command(hass, handle)


async def _started(folder: Path, port: int) -> core.HomeAssistant:
    network.async_get_source_ip = lambda _: _LOOPBACK  # it would look for a route to the internet
    hass = core.HomeAssistant(str(folder))
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await loader.async_get_custom_components(hass)
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    # Settings that are only pending would give way to all interfaces after five minutes.
    settings = await http_settings(hass)
    await settings.async_migrate_yaml({"server_host": [_LOOPBACK], "server_port": port})
    await settings.async_promote_pending()
    for component in (*_COMPONENTS, *STUBS):
        if not await async_setup_component(hass, component, {}):
            sys.exit(f"Home Assistant could not set up {component}.")
    await hass.async_start()
    return hass


async def _token(hass: core.HomeAssistant, group: str) -> str:
    user = await hass.auth.async_create_user(group, group_ids=[group])
    refresh = await hass.auth.async_create_refresh_token(
        user,
        client_name=group,
        token_type="long_lived_access_token",
        access_token_expiration=timedelta(days=1),
    )
    return hass.auth.async_create_access_token(refresh)


async def main(folder: Path) -> None:
    with socket.create_server((_LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    hass = await _started(folder, port)
    stubs = Stubs(hass, hass.config_entries.async_entries("sun")[0].entry_id)  # any will own them
    for name in (name for name in vars(Stubs) if not name.startswith("_")):
        _register(hass, stubs, name)
    tokens = [await _token(hass, group) for group in ("system-admin", "system-users")]
    print(json.dumps([port, *tokens]), flush=True)
    await asyncio.to_thread(sys.stdin.read)
    await hass.async_stop()


if __name__ == "__main__":
    logging.basicConfig(level=logging.WARNING)
    logging.getLogger("haffmpeg").setLevel(logging.CRITICAL)  # nothing here needs FFmpeg
    # The answer of a pipeline holds these errors too.
    logging.getLogger("homeassistant.components.wyoming.conversation").setLevel(logging.CRITICAL)
    asyncio.run(main(Path(sys.argv[1])))
