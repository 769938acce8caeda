"""A bundle's request is the default for whatever a run does not say."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import cast

from .. import records
from ..errors import Refusal
from ..request.options import CONTENTS, ENVIRONMENTS, OF_A_PROJECT, OPTIONS
from ..request.project import Project
from ..request.request import Request, Value, Values
from . import manifest
from .manifest import Manifest

_FLAGS = {each.name: each.flag for each in OPTIONS} | {ENVIRONMENTS.name: "environments"}


def completed(flags: Values, variables: Values, provisions: bool) -> Request:
    """Also holds the run to the manifest as it is now."""
    given = Request.of(flags, variables)
    if not given.uses_bundle:
        return given
    bundle = manifest.load(given.bundle, given.bundle_digest)
    common, differing = agreed(bundle.manifest) if provisions and not given.previous else ({}, [])
    said = _settled(given)
    chosen = said | set(CONTENTS) if said & set(CONTENTS) else said  # no flag asks for none of these
    if unsaid := [name for name in differing if name not in chosen]:
        raise Refusal(
            f"The kinds of host in {bundle.folder} were bundled with different {named(unsaid)}.",
            "Say what this host is to have, or give an empty variable for nothing. "
            "The bundle's manifest.json has each kind's request.",
        )
    defaults = {name: value for name, value in common.items() if name not in said}
    return replace(Request.of({**defaults, **flags}, variables), bundle_digest=bundle.digest, bundled=tuple(defaults))


def _settled(given: Request) -> set[str]:
    """A list of environments and the options for a single one are two ways of saying one thing."""
    names = set(given.origins)
    if given.environments:
        return names | set(OF_A_PROJECT)
    return names | {ENVIRONMENTS.name} if names & set(CONTENTS) else names


def named(options: Collection[str]) -> str:
    return ", ".join(flag for name, flag in _FLAGS.items() if name in options)


def agreed(listing: Manifest) -> tuple[dict[str, Value], list[str]]:
    """The options that all its targets have alike, and those others that someone must choose between."""
    first, *others = targets = [each for each in listing["targets"] if each["is_current"]]
    common = {
        name: _value(name, stored)
        for name, stored in first["request"].items()
        if all(each["request"].get(name) == stored for each in others)
    }
    return common, [name for each in targets for name in each["typed"] if name not in (*common, "gpus")]


def _value(name: str, stored: object) -> Value:
    if name == ENVIRONMENTS.name:
        return records.load(tuple[Project, ...], stored, "the bundle's environments")
    return cast(Value, stored)
