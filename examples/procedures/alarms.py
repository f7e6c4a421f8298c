"""Moves on timers and alarms."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import purport

from .state import Alarm, State
from .steps import CannotError, ConfirmError


@dataclass
class AlarmMoves:
    state: State
    now: float  # seconds since the epoch

    def set_timer(self, duration: float) -> str:
        return self._set(Alarm(self.now + duration, _name(duration, None)))

    def set_alarm(self, time: str) -> str:
        """At the next such time of day."""
        now, (hour, minute) = datetime.fromtimestamp(self.now), map(int, time.split(":"))
        due = now.replace(hour=hour, minute=minute, second=0, microsecond=0)
        return self._set(Alarm((due + timedelta(days=due <= now)).timestamp(), _name(None, time)))

    def list_alarms(self) -> str:
        lines = (f"The {a.name} rings in {_length(a.due - self.now)}." for a in self.state.alarms)
        return " ".join(lines) or "No timer or alarm is set."

    def cancel_alarm(
        self, duration: float | None = None, time: str | None = None, every: bool = False
    ) -> str:
        alarms = self.state.alarms
        if duration is None and time is None:
            if every:
                alarms.clear()
                return "All are cancelled."
            if len(alarms) > 1:
                command = purport.Command("cancelAlarm", {"every": [True]})
                raise ConfirmError(f"{self.list_alarms()} Cancel them all?", command)
            name = alarms[0].name if alarms else "timer or alarm"
        else:
            name = _name(duration, time)
        if not (named := [alarm for alarm in alarms if alarm.name == name]):
            raise CannotError(f"There is no {name}.")
        alarms.remove(named[-1])
        return f"Cancelled the {name}."

    def _set(self, alarm: Alarm) -> str:
        self.state.alarms.append(alarm)
        return f"The {alarm.name} is set."


def _name(duration: float | None, time: str | None) -> str:
    return f"alarm for {time}" if duration is None else f"timer for {_length(duration)}"


def _length(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    counts = zip((*divmod(minutes, 60), rest), ("hour", "minute", "second"), strict=True)
    return " ".join(f"{n} {unit}{'s' * (n != 1)}" for n, unit in counts if n) or "0 seconds"
