"""Entities that do at once what they are told. Home Assistant's own Python runs this."""

from typing import Any

from homeassistant.components import (
    assist_satellite,
    climate,
    cover,
    fan,
    light,
    lock,
    media_player,
    scene,
    switch,
    todo,
    vacuum,
    valve,
)
from homeassistant.helpers.entity import Entity


def _sets(**fixed: object) -> Any:
    """A service's method, which gives attributes these values."""

    async def method(self: "Stub", **_: object) -> None:
        self.change(**fixed)

    return method


def _takes(attribute: str) -> Any:
    """A service's method, which gives an attribute the value of its first argument."""

    async def method(self: "Stub", *given: object, **named: object) -> None:
        self.change(**{attribute: [*given, *named.values()][0]})

    return method


class Stub(Entity):
    _attr_should_poll = False
    features: Any = None  # the domain's flags; an entity has all, unless its fixture lists some

    def __init__(self, fixture: dict[str, Any]) -> None:
        attributes = fixture.get("attributes", {})
        self.entity_id = self._attr_unique_id = fixture["id"]
        self._attr_name = fixture["name"]
        self._attr_device_class = _last(attributes.get("device_class", "")).lower() or None
        if self.features:
            listed = [self.features[_last(f)] for f in attributes.get("supported_features", ())]
            self._attr_supported_features = self.features(sum(listed or self.features))
        self.restore(fixture.get("state"), attributes)

    def restore(self, state: object, attributes: dict[str, Any]) -> None:
        self._attr_state = state

    def change(self, **attributes: object) -> None:
        for name, value in attributes.items():
            setattr(self, f"_attr_{name}", value)
        if self.hass:
            self.async_write_ha_state()


class Switch(Stub, switch.SwitchEntity):
    async_turn_on, async_turn_off = _sets(is_on=True), _sets(is_on=False)

    def restore(self, state: object, attributes: dict[str, Any]) -> None:
        self.change(is_on=state in ("on", True))


class Light(Stub, light.LightEntity):
    async_turn_off = _sets(is_on=False)

    def restore(self, state: object, attributes: dict[str, Any]) -> None:
        if not self._attr_color_mode:
            mode = light.ColorMode(attributes.get("supported_color_modes", ["hs"])[0])
            self.change(color_mode=mode, supported_color_modes={mode})
        self.change(is_on=state in ("on", True), brightness=attributes.get("brightness", 255))

    async def async_turn_on(self, **settings: object) -> None:
        self.change(is_on=True, **settings)


class Fan(Stub, fan.FanEntity):
    features = fan.FanEntityFeature
    async_turn_off, async_set_percentage = _sets(percentage=0), _takes("percentage")

    def restore(self, state: object, attributes: dict[str, Any]) -> None:
        self._attr_supported_features |= self.features.TURN_ON | self.features.TURN_OFF
        self.change(percentage=attributes.get("percentage", 100 * (state in ("on", True))))

    async def async_turn_on(self, percentage: int | None = None, *_: object, **__: object) -> None:
        self.change(percentage=percentage or 100)


class Cover(Stub, cover.CoverEntity):
    features = cover.CoverEntityFeature
    async_open_cover = _sets(current_cover_position=100)
    async_close_cover = _sets(current_cover_position=0)
    async_set_cover_position = _takes("current_cover_position")

    @property
    def is_closed(self) -> bool:
        return not self.current_cover_position

    def restore(self, state: object, attributes: dict[str, Any]) -> None:
        self.change(current_cover_position=_position(state, attributes))


class Valve(Stub, valve.ValveEntity):
    features = valve.ValveEntityFeature
    _attr_reports_position = True
    async_open_valve = _sets(current_valve_position=100)
    async_close_valve = _sets(current_valve_position=0)
    async_set_valve_position = _takes("current_valve_position")

    def restore(self, state: object, attributes: dict[str, Any]) -> None:
        self.change(current_valve_position=_position(state, attributes))


class Lock(Stub, lock.LockEntity):
    async_lock, async_unlock = _sets(is_locked=True), _sets(is_locked=False)

    def restore(self, state: object, attributes: dict[str, Any]) -> None:
        self.change(is_locked=state != "unlocked")


class Vacuum(Stub, vacuum.StateVacuumEntity):
    features = vacuum.VacuumEntityFeature
    async_start = _sets(activity=vacuum.VacuumActivity.CLEANING)
    async_return_to_base = _sets(activity=vacuum.VacuumActivity.RETURNING)

    def restore(self, state: object, attributes: dict[str, Any]) -> None:
        self.change(activity=state if state in list(vacuum.VacuumActivity) else "docked")


class MediaPlayer(Stub, media_player.MediaPlayerEntity):
    features = media_player.MediaPlayerEntityFeature
    async_turn_on, async_turn_off = _sets(state="on"), _sets(state="off")
    async_media_play, async_media_pause = _sets(state="playing"), _sets(state="paused")
    async_set_volume_level = _takes("volume_level")

    def restore(self, state: object, attributes: dict[str, Any]) -> None:
        self.change(
            state=state or "idle",
            volume_level=attributes.get("volume_level", 0.5),
            media_track=attributes.get("media_track", 1),
        )

    async def async_mute_volume(self, mute: bool) -> None:
        """A muted player reports a volume of 0, which is what `data/assist` expects."""
        self.change(is_volume_muted=mute, volume_level=0.0 if mute else 0.5)

    async def async_search_media(self, query: object) -> media_player.SearchMedia:
        return media_player.SearchMedia(result=[])

    async def async_media_next_track(self) -> None:
        self.change(media_track=self.media_track + 1)

    async def async_media_previous_track(self) -> None:
        self.change(media_track=self.media_track - 1)


class Thermostat(Stub, climate.ClimateEntity):
    _attr_supported_features = climate.ClimateEntityFeature.TARGET_TEMPERATURE
    _attr_native_temperature_unit, _attr_native_current_temperature = "°C", 19
    _attr_hvac_mode, _attr_hvac_modes = climate.HVACMode.HEAT, (climate.HVACMode.HEAT,)

    async def async_set_temperature(self, temperature: float, **_: object) -> None:
        self.change(native_target_temperature=temperature)


class TodoList(Stub, todo.TodoListEntity):
    features = todo.TodoListEntityFeature

    def restore(self, state: object, attributes: dict[str, Any]) -> None:
        self.change(todo_items=[])

    async def async_create_todo_item(self, item: todo.TodoItem) -> None:
        """The intent calls no service, so this reports the one that would do the same."""
        self.change(todo_items=[*self.todo_items, item])
        data = {"entity_id": self.entity_id, "item": item.summary.lower()}
        call = {"domain": "todo", "service": "add_item", "service_data": data}
        self.hass.bus.async_fire("call_service", call)


class Scene(Stub, scene.Scene):
    async_activate = _sets()


class Satellite(Stub, assist_satellite.AssistSatelliteEntity):
    on_pipeline_event = async_get_configuration = async_set_configuration = None


STUBS: dict[str, type[Stub]] = {
    "assist_satellite": Satellite,
    "binary_sensor": Stub,
    "climate": Thermostat,
    "cover": Cover,
    "fan": Fan,
    "light": Light,
    "lock": Lock,
    "media_player": MediaPlayer,
    "scene": Scene,
    "sensor": Stub,
    "switch": Switch,
    "todo": TodoList,
    "vacuum": Vacuum,
    "valve": Valve,
}


def _position(state: object, attributes: dict[str, Any]) -> int:
    return attributes.get("current_position", 100 * (state == "open"))


def _last(dotted: str) -> str:
    return dotted.rpartition(".")[2]
