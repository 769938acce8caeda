"""A bundle's request is the default for whatever a run does not say."""

from __future__ import annotations

from ..errors import Refusal
from ..request.options import OPTIONS
from ..request.request import Request, Value, Values
from . import manifest
from .manifest import Manifest


def completed(flags: Values, variables: Values, provisions: bool) -> Values:
    """Also holds the run to the manifest as it is now."""
    given = Request.of(flags, variables)
    if not given.uses_bundle:
        return flags
    bundle = manifest.load(given.bundle, given.bundle_digest)
    common, differing = agreed(bundle.manifest) if provisions and not given.previous else ({}, [])
    if unsaid := [each.flag for each in OPTIONS if each.name in differing and each.name not in given.origins]:
        raise Refusal(
            f"The kinds of host in {bundle.folder} were bundled with different {', '.join(unsaid)}.",
            "Say what this host is to have. The bundle's manifest.json has each kind's request.",
        )
    defaults = {name: value for name, value in common.items() if name not in variables}
    return {**defaults, **flags, "bundle_digest": bundle.digest}


def agreed(listing: Manifest) -> tuple[dict[str, Value], list[str]]:
    """The options that all its targets have alike, and those others that someone must choose between."""
    first, *others = targets = [each for each in listing["targets"] if each["is_current"]]
    common = {
        name: value
        for name, value in first["request"].items()
        if all(each["request"].get(name) == value for each in others)
    }
    return common, [name for each in targets for name in each["typed"] if name not in (*common, "gpus")]
