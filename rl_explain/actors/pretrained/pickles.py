"""Reading the data in a pickle without running it.

No module is imported and no function is called. Each name that the pickle asks for becomes a class
that only records what it is given, and arrays are then built from the recorded bytes.
"""

import pickle
from io import BytesIO
from typing import Any, ClassVar, Self

import numpy as np

from howcome.rl_explain.errors import InputError


class Record:
    """Stands for an object of the class `module.name`, or for the result of that function."""

    module: ClassVar[str]
    name: ClassVar[str]
    arguments: tuple[Any, ...]
    entries: dict[Any, Any]
    state: Any = None

    def __new__(cls, *arguments: Any, **_: Any) -> Self:
        record = super().__new__(cls)
        record.arguments, record.entries = arguments, {}
        return record

    def __call__(self, *arguments: Any) -> Self:
        return type(self)(*arguments)

    def __setstate__(self, state: Any) -> None:
        self.state = state

    def __setitem__(self, key: Any, value: Any) -> None:
        self.entries[key] = value

    def extend(self, items: list[Any]) -> None:
        self.entries.update(enumerate(items, len(self.entries)))

    def get(self, attribute: str, default: Any = None) -> Any:
        found = self.state.get(attribute, default) if isinstance(self.state, dict) else default
        return plain(found)


class _Reader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type[Record]:
        return type("Record", (Record,), {"module": module, "name": name})


def read_pickle(content: bytes) -> Any:
    """Plain data, in which any other object is a `Record`, and a class a subclass of that."""
    try:
        return plain(_Reader(BytesIO(content)).load())
    except Exception as error:  # Damaged pickles raise nearly anything.
        raise InputError(f"It holds a pickle that cannot be read: {error!s:.100}") from None


def plain(value: Any) -> Any:
    """With numpy's arrays and scalars, and ordered dictionaries, made real."""
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(plain, value))
    if not isinstance(value, Record):
        return value
    match value.module.partition(".")[0], value.name:
        case "collections", "OrderedDict":
            return plain(dict(*value.arguments) | value.entries)
        case "numpy", "dtype":
            return _dtype(value)
        case "numpy", "scalar":
            return np.frombuffer(value.arguments[1], _dtype(value.arguments[0]))[0]
        case "numpy", "_frombuffer":
            content, kind, shape, order = value.arguments[:4]
            return np.frombuffer(content, _dtype(kind)).reshape(shape, order=order).copy()
        case "numpy", "_reconstruct":
            _, shape, kind, by_column, content = value.state
            flat = np.frombuffer(content, _dtype(kind))
            return flat.reshape(shape, order="F" if by_column else "C").copy()
    return value


def _dtype(record: Record) -> "np.dtype[Any]":
    kind = np.dtype(str(record.arguments[0]))
    if kind.kind not in "biuf":
        raise InputError(f"It holds an array of {kind}, and not of numbers.")
    return kind.newbyteorder(record.state[1])
