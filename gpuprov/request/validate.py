"""Turns flags and variables, as people type them, into checked values. All user text enters through here."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from ..catalog import tables
from ..catalog.rows import FrameworkRow, MirrorRow
from ..errors import Refusal, did_you_mean
from ..probe.redact import redact
from ..records import boolean
from ..textfiles import MAX_DIGITS, check_digits, read_text
from . import settings
from .options import CONTENTS, ENVIRONMENTS, OPTIONS, PLAY_VARIABLES, Option
from .project import Project
from .request import NO_BUNDLE, Request, Value, framework_name

PREFIX = "gpuprov_"
MAX_ENTRIES = 1000
MAX_ENVIRONMENTS = 100
MAX_LENGTH = 4096
_OWNER = Option("owner", "", "text", "")
_NAME = r"\w[\w.@\\ -]{0,254}\$?"  # directory accounts may be DOMAIN\name, name@realm or "domain users"
_PATH = r"(/[\w.@+-]+)+"
_URL = r"https?://[\w.:\[\]-]+(/[\w.~%+=:,/-]*)?"
_VERSION = r"\d+(\.\d+){0,3}"
# A comma parts names, but not the clauses of a specifier such as torch>=2.5,<2.8, nor a password,
# nor lspci's "Advanced Micro Devices, Inc.", nor a remark in brackets after a card's name.
_COMMA = r",\s*(?=\w)"
_COMMAS = {
    "packages": _COMMA + r"(?![^\[]*\]|.*://|[^\"']*[\"'])",
    "requirements": r"(?!)",
    "module_options": r"(?!)",
    "mirrors": r",\s*(?=[\w-]+=https?:)",
    "gpus": _COMMA + r"(?!(?i:inc)\b|[^()\[\]]{0,300}[)\]])",
}
_SYSTEM_FOLDERS = re.compile(
    r"/(usr(/local)?|opt|var|home|root|srv|mnt|tmp)|/(bin|boot|dev|etc|lib|proc|sbin|sys)(/.*)?"
)


def from_flags(values: Mapping[str, object]) -> dict[str, Value]:
    return _clean({option: values.get(option.name) for option in OPTIONS}, lambda option: option.flag)


def from_variables(variables: Mapping[str, object]) -> dict[str, Value]:
    """`variables` are those whose names start with gpuprov_, in any letter case."""
    known = [PREFIX + name for name in (*(option.name for option in OPTIONS), ENVIRONMENTS.name, *PLAY_VARIABLES)]
    for name in variables.keys() - set(known):
        raise Refusal(f"The variable {name} means nothing to gpuprov.", did_you_mean(name.lower(), known))
    for name in PLAY_VARIABLES:
        _check_numbers(variables.get(PREFIX + name), PREFIX + name)
    handlers(variables)
    values = _clean({o: variables.get(PREFIX + o.name) for o in OPTIONS}, lambda option: PREFIX + option.name)
    if listed := variables.get(PREFIX + ENVIRONMENTS.name):
        credentials = list(Request.of(values).credentials)
        values[ENVIRONMENTS.name] = _projects(listed, credentials)
        values |= {"credentials": credentials} if credentials else {}
    return values


def _projects(listed: object, credentials: list[str]) -> tuple[Project, ...]:
    where = PREFIX + ENVIRONMENTS.name
    if not isinstance(listed, list) or not all(isinstance(entry, Mapping) and entry.get("path") for entry in listed):
        raise Refusal(f"{where} must be a list of mappings, each with a path.")
    if len(listed) > MAX_ENVIRONMENTS:
        raise Refusal(f"{where} has more than the limit of {MAX_ENVIRONMENTS} entries.")
    projects = [_project(entry, f"entry {n} of {where}", credentials) for n, entry in enumerate(listed, 1)]
    paths = [project.path for project in projects]
    for path in (path for path in paths if paths.count(path) > 1):
        raise Refusal(f"{where} lists {path} twice.")
    return tuple(projects)


def _project(entry: Mapping[str, object], where: str, credentials: list[str]) -> Project:
    by_name = {option.name: option for option in OPTIONS}
    options = {name: by_name[name] for name in (*CONTENTS, "python")} | {"path": by_name["venv"], "owner": _OWNER}
    for key in entry.keys() - options.keys():
        raise Refusal(f"The key {key!r} in {where} means nothing to gpuprov.", did_you_mean(str(key), options))
    keys = {option: key for key, option in options.items()}
    values = _clean(
        {options[key]: value for key, value in entry.items()}, lambda option: f"`{keys[option]}` in {where}"
    )
    request = Request.of(values)
    credentials += request.credentials
    return request.project


def handlers(variables: Mapping[str, object]) -> list[str]:
    given = variables.get(PREFIX + "notify") or []
    names = given if isinstance(given, list) else [given]
    if not all(isinstance(name, str) and name for name in names):
        raise Refusal(f"{PREFIX}notify must be a handler's name or topic, or a list of them.")
    return list(map(str, names))


def _clean(given: Mapping[Option, object], label: Callable[[Option], str]) -> dict[str, Value]:
    values: dict[str, Value] = {}
    credentials: list[str] = []
    for option, value in given.items():
        if value is None:
            continue
        where = label(option)
        _check_numbers(value, where)
        if option.shape == "switch":
            values[option.name] = boolean(value, where)
        elif option.shape == "cards":
            values[option.name] = settings.per_card(option.name, value, where)
        elif option.name in ("packages", "requirements"):
            values[option.name] = _packages(option, value, where, credentials)
        elif option.shape == "list":
            entries = [_text(option, entry, where, credentials) for entry in _entries(option, value, where)]
            is_cleared = option.name == "extra_toolkits" and "none" in entries
            values[option.name] = [] if is_cleared else list(dict.fromkeys(entries))
            if option.name == "frameworks":
                _check_named_once(list(dict.fromkeys(entries)))
        elif value != "" or option.name in ("pip_index", "proxy", "ca_cert", "python", "gtt_size"):
            values[option.name] = _text(option, value, where, credentials) if value != "" else ""
    if credentials:
        values["credentials"] = credentials
    return values


def _packages(option: Option, value: object, where: str, credentials: list[str]) -> list[str]:
    from .requirements import Reader

    reader, texts = Reader(credentials), _entries(option, value, where)
    if not all(isinstance(text, str) and 0 < len(text) <= MAX_LENGTH for text in texts):
        raise Refusal(f"{where} must be text, neither empty nor longer than the limit of {MAX_LENGTH:,} characters.")
    if option.name == "packages":
        return list(dict.fromkeys(reader.package(str(text), where) for text in texts))
    try:
        return list(dict.fromkeys(line for text in texts for line in reader.file(str(text))))
    except Refusal as refusal:
        if where == option.flag:
            raise
        # An inventory's file matters only to a run that resolves it, not to `check` or to another environment.
        return [f"--unreadable {refusal.message} {refusal.nearest}".strip()]


def _check_named_once(frameworks: list[str]) -> None:
    names = [framework_name(entry) for entry in frameworks]
    for name in {name for name in names if names.count(name) > 1}:
        raise Refusal(f"{name} is asked for twice, and a venv holds one version.", "Name it once.")


def _check_numbers(value: object, where: str) -> None:
    """Python can neither read nor print a number of thousands of digits."""
    if isinstance(value, Mapping):
        _check_numbers(list(value.items()), where)
    elif isinstance(value, list | tuple):
        for entry in value:
            _check_numbers(entry, where)
    else:
        check_digits(str(min(abs(value), 10**MAX_DIGITS) if isinstance(value, int) else value), where)


def _entries(option: Option, value: object, where: str) -> list[object]:
    if isinstance(value, Mapping) and option.name in ("mirrors", "module_options"):
        return [f"{name}={int(each) if isinstance(each, bool) else each}" for name, each in value.items()]
    listed = list(value) if isinstance(value, list | tuple) else [value] if value != "" else []
    if len(listed) > MAX_ENTRIES:
        raise Refusal(f"{where} has more than the limit of {MAX_ENTRIES} entries.")
    comma = _COMMAS.get(option.name, _COMMA)
    return [part for entry in listed for part in (re.split(comma, entry) if isinstance(entry, str) else [entry])]


def _text(option: Option, value: object, where: str, credentials: list[str]) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise Refusal(f"{where} must be text, not {redact(repr(value))[:80]}.", "Put the value in quotes.")
    # YAML and INI read 12.10 as the number 12.1, so a version that could have lost a zero must be quoted.
    if (
        isinstance(value, float)
        and option.name != "gtt_size"
        and (option.name == "driver" or str(value).endswith(".1"))
    ):
        raise Refusal(f"{where} was read as the number {value}, which may have lost a zero.", "Put it in quotes.")
    text = str(value).strip()
    if len(text) > MAX_LENGTH:
        raise Refusal(f"{where} is longer than the limit of {MAX_LENGTH:,} characters.")
    if option.choices:
        if text.lower() not in option.choices:
            hint = did_you_mean(text.lower(), option.choices)
            raise Refusal(f"{where} must be {' or '.join(option.choices)}, not {text!r}.", hint)
        return text.lower()
    if option.name in ("pip_index", "proxy"):
        return _url(text, where, credentials)
    if option.name == "mirrors":
        name, _, url = text.partition("=")
        known = tables.load().table(MirrorRow)
        if name.lower() not in known:
            raise Refusal(f"{where} must be NAME=URL, with NAME one of {', '.join(known)}.")
        return f"{name.lower()}={_url(url, where, credentials)}"
    return _CLEANERS[option.name](text, where)


def _matching(pattern: str, expected: str, lower: bool = True) -> Callable[[str, str], str]:
    def clean(text: str, where: str) -> str:
        text = text.lower() if lower else text
        if not re.fullmatch(pattern, text):
            raise Refusal(f"{where} must be {expected}, not {text!r}.")
        return text

    return clean


def _url(text: str, where: str, credentials: list[str]) -> str:
    # Stricter than redact(), whose guess at where a password ends must not choose the server.
    url = re.sub(r"""^(https?://)[^/\s"'?#\[\]]*@""", r"\1", text).rstrip("/")
    if not re.fullmatch(_URL, url, re.A):
        raise Refusal(f"{where} must be an http or https URL with no spaces or quotes; percent-encode a password.")
    if url != text.rstrip("/"):
        parts = urlsplit(text)
        login, password = unquote(parts.username or ""), unquote(parts.password or "")
        if not login or not all(quote(letter) != "%20" and letter.isprintable() for letter in login + password):
            raise Refusal(f"The credentials in {where} must have a name, and no spaces; apt cannot store them.")
        credentials.append(f"machine {url} login {login} password {password}")
    return url


def _card(text: str, where: str) -> str:
    """Up to a whole line of lspci, but nothing that a shell or a template would expand: it goes in the receipt."""
    text = re.sub(r"[ \t\xa0\xae\u2122]+", " ", text).strip()  # web pages add the signs for (R) and (TM)
    return _matching(r"[\w\[][\w :/().,+\[\]-]{0,299}", "a card's name or a PCI id such as 10de:2330")(text, where)


def _gibibytes(text: str, where: str) -> str:
    size = _matching(r"none|[1-9]\d{0,4}(\.\d\d?)?", "a number of GiB, or none")(text, where)
    return "" if size == settings.NONE else f"{float(size):g}"


def _framework(text: str, where: str) -> str:
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    text = text.lower().replace(" ", "")
    typed = framework_name(text)
    rows = tables.load().all(FrameworkRow)
    names = {name: row.id for row in rows for name in (row.id, *row.aliases, *row.builds)}
    name = names.get(re.sub(r"\[.*\]", "", typed))
    if name is None:
        raise Refusal(
            f"{where} must name {', '.join(row.id for row in rows)}, not {typed!r}.", did_you_mean(typed, names)
        )
    try:
        return name + str(SpecifierSet(text[len(typed) :]))
    except InvalidSpecifier:
        raise Refusal(f"{where} has a bad version specifier in {text!r}.", f"Write it like {name}==1.2.3.") from None


def _venv(text: str, where: str) -> str:
    path = _matching(_PATH, "an absolute path without spaces or quotes", lower=False)(text.rstrip("/"), where)
    if _SYSTEM_FOLDERS.fullmatch(path) or {"..", "."} & set(path.split("/")):
        raise Refusal(f"{where} cannot be {path}: frameworks go in a venv of their own, never the system's Python.")
    return path


def _certificate(text: str, where: str) -> str:
    found = re.findall(
        r"-----BEGIN CERTIFICATE-----\n[A-Za-z0-9+/=\n]+-----END CERTIFICATE-----", read_text(Path(text))
    )
    if not found:
        raise Refusal(f"{where}: {text} holds no PEM certificate.")
    return "\n".join(found) + "\n"  # never a private key that shares the file


def _local(exists: Callable[[str], bool], kind: str) -> Callable[[str, str], str]:
    def clean(text: str, where: str) -> str:
        if not exists(os.path.expanduser(text)):
            raise Refusal(f"{where}: there is no {kind} {text!r} on this machine.")
        return str(Path(text).expanduser().resolve())

    return clean


_CLEANERS: dict[str, Callable[[str, str], str]] = {
    "gpus": _card,
    "ignore_gpus": settings.address,
    "module_options": settings.module_option,
    "gtt_size": _gibibytes,
    "driver": _matching(rf"auto|none|kernel|{_VERSION}", "auto, none, kernel, a branch or a version"),
    "toolkit": _matching(rf"auto|none|{_VERSION}", "auto, none or a release such as 12.9"),
    "extra_toolkits": _matching(rf"none|{_VERSION}", "none or a release such as 11.8"),
    "owner": _matching(_NAME, "a user's name", lower=False),
    "frameworks": _framework,
    "venv": _venv,
    "python": _matching(r"3\.([6-9]|[1-9]\d)", "a version such as 3.12"),
    "users": _matching(_NAME, "a user's name", lower=False),
    "groups": _matching(_NAME, "a group's name", lower=False),
    "ca_cert": _certificate,
    "catalog": _local(os.path.isdir, "folder"),
    "bundle": lambda text, _: text if text == NO_BUNDLE else os.path.abspath(os.path.expanduser(text)),
    "bundle_digest": _matching("[0-9a-f]{64}", "the 64 hexadecimal digits that `gpuprov bundle` printed"),
    "before_hook": _local(os.path.isfile, "file"),
    "after_hook": _local(os.path.isfile, "file"),
}
