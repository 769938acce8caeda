"""Frozen dataclasses to and from plain data, with errors that name the offending field."""

from __future__ import annotations

import dataclasses
import functools
import types
import typing
from collections.abc import Mapping
from typing import Any, TypeVar

from .errors import Refusal, did_you_mean

T = TypeVar("T")
# A field's metadata.
SPARSE = {"stored": "unless empty"}  # so that older readers are not troubled
UNSTORED = {"stored": "never"}
_UNKNOWN = object()
_BOOLEANS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def dump(value: Any) -> Any:
    """A class with a `kind` is one of a family, and is tagged so that `load` can tell which."""
    if dataclasses.is_dataclass(value):
        tag = {"kind": value.kind} if hasattr(value, "kind") else {}
        fields = [each.name for each in _stored(value) if getattr(value, each.name) or each.metadata != SPARSE]
        return tag | {name: dump(getattr(value, name)) for name in fields}
    if isinstance(value, Mapping):
        return {key: dump(entry) for key, entry in value.items()}
    if isinstance(value, tuple | list):
        return [dump(entry) for entry in value]
    return value


def load(kind: type[T], data: Any, where: str) -> T:
    return typing.cast(T, _load(kind, data, where))


def known_part(kind: Any, data: Any) -> Any:
    """Without the fields that a newer release has added. A list drops what holds a kind that it has added."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is types.UnionType:
        return known_part(arguments[0], data)
    if origin is tuple and isinstance(data, list):
        return [part for entry in data if (part := known_part(arguments[0], entry)) is not _UNKNOWN]
    if origin is dict and isinstance(data, dict):
        return {key: known_part(arguments[1], entry) for key, entry in data.items()}
    if not (hasattr(kind, "__dataclass_fields__") and isinstance(data, dict)):
        return data
    tag = {"kind": data["kind"]} if hasattr(kind, "family") and isinstance(data.get("kind"), str) else {}
    if tag and tag["kind"] not in kind.family:
        return _UNKNOWN
    known = _field_types(kind.family[tag["kind"]] if tag else kind)
    parts = {name: known_part(known[name], value) for name, value in data.items() if name in known}
    return _UNKNOWN if any(part is _UNKNOWN for part in parts.values()) else tag | parts


def boolean(value: object, where: str) -> bool:
    try:
        return _BOOLEANS[str(value).strip().lower()]
    except KeyError:
        raise Refusal(f"{where} must be true or false, not {value!r}.") from None


@functools.cache
def _field_types(kind: Any) -> dict[str, Any]:
    hints = typing.get_type_hints(kind)
    return {field.name: hints[field.name] for field in _stored(kind)}


def _stored(record: Any) -> list[dataclasses.Field[object]]:
    return [field for field in dataclasses.fields(record) if field.metadata != UNSTORED]


def _load(kind: Any, data: Any, where: str) -> Any:
    if kind is str:
        return _expect(data, str, "text", where)
    if kind is bool:
        return boolean(data, where)
    if kind is int:
        if not str(data).removeprefix("-").isdecimal():
            raise Refusal(f"{where} must be a whole number, not {data!r}.")
        return int(data)
    if kind is float:
        return data if isinstance(data, int) else _expect(data, float, "a number", where)
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is types.UnionType:
        return None if data is None else _load(arguments[0], data, where)
    if origin is tuple:
        entries = [data] if isinstance(data, str) else _expect(data, list, "a list", where)
        return tuple(_load(arguments[0], entry, where) for entry in entries)
    if origin is dict:
        mapping = _expect(data, dict, "a mapping", where)
        return {key: _load(arguments[1], entry, f"{where}.{key}") for key, entry in mapping.items()}
    return _record(kind, dict(_expect(data, dict, "a mapping", where)), where)


def _record(kind: Any, data: dict[str, Any], where: str) -> Any:
    if isinstance(getattr(kind, "family", None), dict):
        tag = data.pop("kind", None)
        if not isinstance(tag, str) or tag not in kind.family:
            raise Refusal(f"{where} has the unknown kind {tag!r}.")
        kind = kind.family[tag]
    known = _field_types(kind)
    for name in data.keys() - known.keys():
        raise Refusal(f"{where} has no field {name!r}.", did_you_mean(str(name), known))
    values = {name: _load(known[name], value, f"{where}.{name}") for name, value in data.items()}
    try:
        return kind(**values)
    except TypeError:
        required = [f.name for f in dataclasses.fields(kind) if f.default is f.default_factory]
        raise Refusal(f"{where} lacks {', '.join(name for name in required if name not in data)}.") from None


def _expect(data: Any, kind: type[T], description: str, where: str) -> T:
    if not isinstance(data, kind):
        raise Refusal(f"{where} must be {description}, not {type(data).__name__}.")
    return data


def plain(value: Any) -> Any:
    """Without the subclasses that Ansible wraps its values in."""
    if isinstance(value, Mapping):
        return {plain(key): plain(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [plain(entry) for entry in value]
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    return str.encode(str(value), "utf-8", "replace").decode()
