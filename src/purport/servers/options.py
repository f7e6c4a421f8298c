"""What `purport serve` can be told, and its fixed limits."""

from dataclasses import dataclass, field

MAX_BYTES = 12 * 2**20  # of a request or a message; 30 s of float stereo at 48 kHz fit
QUEUE = 64
BUILT_IN_APP = "home-assistant"  # in place of a path: the sentences that Home Assistant ships


@dataclass(frozen=True)
class HomeAssistantAccess:
    url: str
    token: str = field(repr=False)


@dataclass(frozen=True)
class ServeOptions:
    host: str = "127.0.0.1"
    http: int | None = None  # each is a port; 0 takes a free one
    wyoming: int | None = None
    vosk: int | None = None
    token: str | None = field(default=None, repr=False)
    origins: tuple[str, ...] = ()  # of further sites whose pages may call the server
    queue: int = QUEUE  # requests and streams under way
    patience: float = 60.0  # seconds for which a client may stall
    canonical: bool | None = None  # None: for an app of Home Assistant's sentences
    zeroconf: bool = False
    edit: bool = False  # the playground may write to the app's file
    home_assistant: HomeAssistantAccess | None = None
    pass_through: bool = False  # Wyoming gives the open transcript of a rejection
