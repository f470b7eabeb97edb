"""The few types that are simpler to state in Python. The compiled module converts to and from them."""

import enum
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class ErrorCode(enum.Enum):
    """What kind of failure an `Error` is."""

    no_runtime = 0
    no_headset = 1
    runtime_too_old = 2
    wrong_gpu = 3
    missing_interface = 4
    runtime_lost = 5
    runtime_failed = 6
    graphics_failed = 7
    invalid_argument = 8
    call_order = 9
    load_failed = 10
    bad_file = 11


class Error(RuntimeError):
    """A failure in Vergence. Its text says what is wrong and, where there is a cure, what to do."""

    __module__ = "vergence"

    def __init__(self, message: str, code: ErrorCode = ErrorCode.load_failed) -> None:
        super().__init__(message)
        self.message = message
        self.code = code


class InvalidArgument(Error, ValueError):
    """An `Error` whose code is `invalid_argument`."""

    __module__ = "vergence"


def make_error(code: int, message: str) -> Error:
    kind = InvalidArgument if ErrorCode(code) is ErrorCode.invalid_argument else Error
    return kind(message, ErrorCode(code))


class Extent(NamedTuple):
    """A size in pixels. Any two whole numbers will do in its place."""

    width: int
    height: int


@dataclass(frozen=True)
class Pair(Generic[T]):
    """A value for each side. Index it by `Hand` or `Eye`. Any sequence of two will do in its place."""

    left: T
    right: T

    def __getitem__(self, side: enum.Enum | int) -> T:
        return (self.left, self.right)[side.value if isinstance(side, enum.Enum) else side]

    def __iter__(self) -> Iterator[T]:
        return iter((self.left, self.right))

    def __len__(self) -> int:
        return 2


class Alias(enum.Enum):
    """An intent, whichever control serves it. `Input.alias` gives further ones, for a program's own."""

    pointer = 0
    pointer_set = 1
    grab = 2
    use = 3
    ui_click = 4
    menu = 5

    @classmethod
    def _missing_(cls, value: object) -> "Alias | None":
        if not isinstance(value, int) or not 0 <= value < 64:
            return None
        own = object.__new__(cls)
        own._name_ = f"own_{value}"
        own._value_ = value
        cls._value2member_map_[value] = own
        return own
