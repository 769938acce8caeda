"""InfiniBand ports. Nothing says how many a host should have, so one that has never been up is no fault."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...host.health import Port
from ...state.host import Host
from .faults import Fault, Growth, last_reading

_LONGEST_DOWN = 240  # seconds
_MOST_FLAPS = 2
_MOST_SYMBOL_ERRORS = (120, 3600)  # so many in so many seconds
_NEVER_GROW = ("local_link_integrity_errors", "excessive_buffer_overrun_errors")
_fault = partial(Fault, cause="cluster-network", fix="Check its cable, and the switch's port.")


def faults(host: Host) -> Iterator[Fault]:
    for name, port in host.snapshot.health.ports.items():
        yield from _errors(host, name, port)
        yield from _rate(host, name, port) if port.is_up else _down(host, name, port)


def _down(host: Host, name: str, port: Port) -> Iterator[Fault]:
    since, evidence = last_reading(host).down_since.get(name), (f"it is {port.state}, and its link {port.physical}",)
    if port.physical == "LinkUp":
        fix = "See that a subnet manager runs on that network."
        yield _fault(f"The InfiniBand port {name} has a link, and is not active.", evidence, fix=fix)
    elif since and host.snapshot.health.time - since >= _LONGEST_DOWN and port.physical != "Disabled":
        yield _fault(f"The InfiniBand port {name} was up, and has been down for minutes.", evidence, "replace")
    elif since is not None or (port.numbers.get("link_downed") and port.physical != "Disabled"):
        yield _fault(f"The InfiniBand port {name} has gone down.", evidence)


def _rate(host: Host, name: str, port: Port) -> Iterator[Fault]:
    """Storage often has slower ports of its own, but those come in pairs or on other adapters."""
    alike = [each for each in host.snapshot.health.ports.values() if each.is_up and each.model == port.model]
    rates = [each.numbers["rate"] for each in alike if "rate" in each.numbers]
    own, before = port.numbers.get("rate", 0), last_reading(host).numbers.get(name, {}).get("rate", 0)
    usual = max(rates) if len(rates) > 1 and rates.count(own) == 1 else before
    if 0 < own < usual:
        yield _fault(f"The InfiniBand port {name} runs at {own:g} Gb/s, in place of {usual:g}.", ())


def _errors(host: Host, name: str, port: Port) -> Iterator[Fault]:
    growth = Growth.of(host, name, port.numbers)
    evidence = growth.told("link_downed", *_NEVER_GROW, "symbol_error")
    is_noisy = any(growth[each] for each in _NEVER_GROW) or growth.exceeds("symbol_error", *_MOST_SYMBOL_ERRORS)
    if is_noisy or growth["link_downed"] > _MOST_FLAPS:
        yield _fault(f"The link of the InfiniBand port {name} is failing.", evidence, "replace", grew_on=name)
    elif growth["link_downed"] and port.is_up:  # as when a switch restarts, which is no reason to drain every host
        yield _fault(f"The InfiniBand port {name} went down, and came back.", evidence)
