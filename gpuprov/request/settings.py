"""The cards' settings, as people type them. Each is kept as `VALUE` for all cards and `ADDRESS=VALUE` for one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from ..errors import Refusal

NONE = "none"  # takes a setting back
_PROFILE = r"[1-8]g\.\d{1,4}gb(?:[+-][a-z.]{2,8})?"
_FORMS = {
    "power_limit": (r"[1-9]\d{0,3}(\.\d\d?)?", "a number of watts"),
    "lock_clocks": (r"\d{1,5},\d{1,5}", "two numbers of MHz, such as 1200,1410"),
    "compute_mode": (r"default|exclusive|prohibited", "default, exclusive or prohibited"),
    "mig": (rf"off|{_PROFILE}(,{_PROFILE}){{0,7}}", "off, or profiles such as 3g.40gb,2g.20gb"),
    "partition": (r"[sdtqc]px(,nps[1248])?", "SPX, DPX, TPX, QPX or CPX, and after a comma NPS1, NPS2 or NPS4"),
}
_IN_PARTS = ("lock_clocks", "mig", "partition")


def address(text: str, where: str) -> str:
    match = re.fullmatch(r"(?:([0-9a-f]{4,8}):)?([0-9a-f]{2}:[0-9a-f]{2}\.[0-7])", text.lower())
    if not match:
        raise Refusal(f"{where} must be a PCI address such as 0000:01:00.0, not {text!r}.")
    return f"{int(match[1] or '0', 16):04x}:{match[2]}"


def per_card(name: str, given: object, where: str) -> list[str]:
    """From one value, a list of them, or a mapping from addresses. `all` in a mapping stands for the other cards."""
    if isinstance(given, Mapping):
        texts = [f"{card}={_text(value)}".removeprefix("all=") for card, value in given.items()]
    else:
        texts = [text for text in map(_text, given if isinstance(given, list | tuple) else [given]) if text]
        if name in _IN_PARTS and len(texts) > 1 and not re.search("[,=]", "".join(texts)):  # as YAML would list them
            texts = [",".join(texts)]
    values: dict[str, str] = {}
    for card, _, value in (text.rpartition("=") for text in texts):
        card, value = card and address(card.strip(), f"What stands before = in {where}"), _value(name, value, where)
        if values.setdefault(card, value) != value:
            raise Refusal(f"{where} gives {card or 'all cards'} both {values[card]} and {value}.", "Give one.")
    return _entries(values)


def merged(earlier: Sequence[str], given: Sequence[str]) -> tuple[str, ...]:
    """A new value for all cards also replaces those that single cards had."""
    values = _values(given) if "" in _values(given) else _values(earlier) | _values(given)
    is_for_all = values.get("", NONE) != NONE
    return tuple(_entries({card: value for card, value in values.items() if value != NONE or (card and is_for_all)}))


def of_card(entries: Iterable[str], card: str) -> str:
    values = _values(entries)
    value = values.get(card, values.get("", NONE))
    return "" if value == NONE else value


def cards_named(entries: Iterable[str]) -> list[str]:
    return [card for card in _values(entries) if card]


def module_option(text: str, where: str) -> str:
    if not re.fullmatch(r"none|([\w-]{1,60}\.)?\w{1,80}=[\w.,:;=+/-]{0,900}", text, re.A):
        raise Refusal(f"{where} must be NAME=VALUE or MODULE.NAME=VALUE, without spaces or quotes, not {text!r}.")
    return text


def merged_options(earlier: Sequence[str], given: Sequence[str]) -> tuple[str, ...]:
    """`NAME=` takes one back, and `none` all."""
    named = {each.partition("=")[0]: each for each in (*(() if NONE in given else earlier), *given)}
    return tuple(each for each in named.values() if each.partition("=")[2])


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_text, value))
    return "off" if value is False else str(value).strip()  # YAML reads off as false


def _value(name: str, text: str, where: str) -> str:
    value, (pattern, expected) = text.lower().replace(" ", ""), _FORMS[name]
    if value == NONE:
        return value
    value = value.removesuffix("w") if name == "power_limit" else value
    if not re.fullmatch(pattern, value, re.A):
        raise Refusal(f"{where} must be {expected}, or none; not {text[:80]!r}.")
    if name == "lock_clocks":
        least, most = map(int, value.split(","))
        if least > most:
            raise Refusal(f"{where} must have the lower clock first, not {text!r}.")
        return f"{least},{most}"
    if name == "mig":
        return layout(value.split(","))
    return f"{float(value):g}" if name == "power_limit" else value.upper() if name == "partition" else value


def layout(profiles: Iterable[str]) -> str:
    """The largest first, which is the order in which they fit."""
    return ",".join(sorted(profiles, key=lambda each: ([*map(int, re.findall(r"\d+", each))], each), reverse=True))


def _values(entries: Iterable[str]) -> dict[str, str]:
    return {card: value for card, _, value in (entry.rpartition("=") for entry in entries)}


def _entries(values: Mapping[str, str]) -> list[str]:
    return [f"{card}={value}".removeprefix("=") for card, value in sorted(values.items())]
