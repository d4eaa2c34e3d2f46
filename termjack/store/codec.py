"""Dataclasses to JSON and back. Their annotations are the schema of everything stored."""

import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin

T = TypeVar("T")
_HUGE = 10**24


@cache
def _names(kind: type) -> list[str]:
    return [field.name for field in fields(kind)]


def as_dict(record: object) -> dict[str, Any]:
    return {name: getattr(record, name) for name in _names(cast(type, type(record)))}


encode = json.JSONEncoder(default=as_dict).encode


def build(kind: type[T], data: object) -> T:
    """A record from parsed JSON. Raises ValueError, naming the place, where it does not fit."""
    return cast(T, _reader(cast(type, kind))(data, "it"))


def _expect(fits: bool, data: Any, place: str) -> Any:
    if not fits:
        raise ValueError(f"{place} is missing or wrong")
    return data


@cache
def _reader(kind: Any) -> Callable[[Any, str], Any]:
    origin, args = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda data, place: data
    if origin is Literal:
        return lambda data, place: _expect(data in args, data, place)
    if origin is list:
        item = _reader(args[0])
        return lambda data, at: [item(x, at) for x in _expect(type(data) is list, data, at)]
    if origin is dict:
        name, value = map(_reader, args)
        return lambda data, at: {
            name(key, at): value(x, at) for key, x in _expect(type(data) is dict, data, at).items()
        }
    if origin in (Union, UnionType):
        return _either(*map(_reader, args))
    if isinstance(kind, type) and is_dataclass(kind):
        parts = [(field.name, _reader(cast(type, field.type))) for field in fields(kind)]
        return lambda data, at: kind(
            *[read(_expect(type(data) is dict, data, at).get(key), key) for key, read in parts]
        )
    if kind is str:
        return lambda data, at: _expect(type(data) is str and data.isprintable(), data, at)
    if kind in (int, float):  # an editor may write 5 as 5.0
        return lambda data, at: kind(_expect(_is_number(data) and data == kind(data), data, at))
    return lambda data, place: _expect(type(data) is kind, data, place)


def _is_number(data: Any) -> bool:
    return type(data) in (int, float) and abs(data) < _HUGE


def _either(*readers: Callable[[Any, str], Any]) -> Callable[[Any, str], Any]:
    def read(data: Any, place: str) -> Any:
        for reader in readers[:-1]:
            try:
                return reader(data, place)
            except ValueError:
                continue
        return readers[-1](data, place)

    return read
