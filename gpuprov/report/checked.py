"""What a role's verification found to be right, and what it could not look at, a line each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..choose.stack import ResolvedProject, Stack
from ..diagnose import access, tools
from ..diagnose.selection import plural
from ..errors import Refusal
from ..state.host import Host
from ..state.items.action import Action
from ..state.roles import frameworks, gpu_access, gpu_settings, kernel_module, monitor
from ..state.wanted import wanted
from ..vendors import VENDORS


def lines(host: Host, role: str, users: Sequence[str]) -> list[str]:
    """What is wrong is for the findings to say."""
    found = list(_items(host, role))
    for stack in host.stacks:
        vendor = VENDORS[stack.vendor]
        if role == vendor.driver_role:
            found += _driver(host, stack)
        if role == vendor.toolkit_role and stack.toolkit:
            found += [f"{tool} runs" for tool in tools.running(host, stack, role)]
        if role == "frameworks":
            found += [line for project in stack.projects for line in _frameworks(host, stack, project)]
        if role == "containers" and host.request.containers:
            found += [f"{tool} runs" for tool in tools.running(host, stack, role)]
            found += _containers(host, stack)
    if role == "repositories" and any(stack.repositories for stack in host.stacks):
        found.append(_unchecked("the vendors' servers answer", "they are asked only before a change"))
    if role == "gpu_access":
        found += _access(host, users)
    if role == "monitor" and host.request.monitor:
        found += _monitor(host)
    return list(dict.fromkeys(found)) or [f"{role} has nothing to set up on this host"]


def _unchecked(what: str, why: str) -> str:
    return f"not checked: whether {what}, since {why}"


def _items(host: Host, role: str) -> Iterator[str]:
    snapshot = host.snapshot
    if role == gpu_settings.ROLE and not host.request.has_settings:
        return
    if not (host.receipt and role in host.receipt.roles):
        yield f"not checked: what {role} would set up, since it has not been run on this host"
        return
    try:
        items = [item for item in wanted(host) if item.role == role and item.present and not isinstance(item, Action)]
    except Refusal:  # which is a finding
        return
    for item in items:
        if not item.is_known(snapshot):
            yield f"not checked: {item.place}, which {snapshot.caller} cannot read"
        elif item.holds(snapshot):
            yield item.held(snapshot)


def _driver(host: Host, stack: Stack) -> Iterator[str]:
    snapshot, name = host.snapshot, VENDORS[stack.vendor].module
    if stack.driver is None:
        return
    for kernel in host.kernels(stack.vendor):
        if kernel_module.is_built(stack, kernel, snapshot):
            is_in_tree = stack.driver.module == "kernel"
            yield f"kernel {kernel} has its own {name}" if is_in_tree else f"the module is built for kernel {kernel}"
    if not snapshot.kernels:
        yield _unchecked("the module builds", "no kernel is installed")
    if not host.owns_kernel(stack.vendor):
        why = "the kernel is not this host's own" if host.has_card(stack.vendor) else "no card is fitted"
        yield _unchecked(f"the {name} module loads", why)
    elif host.awaits_reboot:
        yield _unchecked(f"the {name} module loads", "that needs a reboot")
    elif name in snapshot.loaded:
        yield " ".join(filter(None, (f"the {name} module", snapshot.loaded[name], "is loaded")))


def _frameworks(host: Host, stack: Stack, project: ResolvedProject) -> Iterator[str]:
    path = project.path
    environment = host.snapshot.environments.get(path)
    for name in (build.name for build in project.frameworks):
        if not (environment and name in environment.frameworks):
            continue
        if not frameworks.missing_libraries(name, environment, project, host.snapshot):
            yield f"{name} finds every library that it links"
        run = environment.frameworks[name].run
        if run and run.devices and not run.error:
            yield f"{name} in {path} computed on {plural(run.devices)}"
        elif not host.fitted(stack.vendor):
            yield _unchecked(f"{name} computes", "no card is fitted")
        elif not run:
            yield _unchecked(f"{name} computes", "that is tried only at the end of a change, or with gpuprov_deep")


def _containers(host: Host, stack: Stack) -> Iterator[str]:
    snapshot = host.snapshot
    if not snapshot.engines:
        yield _unchecked("a container computes", "neither Docker nor Podman answers")
    for engine in snapshot.engines:
        proof = snapshot.trial_runs.get(f"{engine} {stack.vendor}")
        if proof and (count := sum(gpu.passed for gpu in proof.gpus)):
            yield f"a {engine} container computed on {plural(count)}"
        elif not proof:
            why = "that is tried only at the end of a change" if host.fitted(stack.vendor) else "no card is fitted"
            yield _unchecked(f"a {engine} container computes", why)


def _access(host: Host, users: Sequence[str]) -> Iterator[str]:
    if rule := gpu_access.site_rule(host):
        yield f"{rule} says who may open /dev/kfd"
    for door in access.doors(host, users):
        if door.opens:
            yield f"{door.user} can open {door.node}"
        elif door.opens is None:
            yield _unchecked(f"{door.user} can open {door.node}", door.why_not)
    for group in host.request.groups:
        yield _unchecked(f"the members of {group} can open the GPUs", "only gpuprov_users are tried")


def _monitor(host: Host) -> Iterator[str]:
    timer = host.snapshot.units.get(monitor.TIMER)
    if not host.snapshot.systemd:
        yield _unchecked(f"{monitor.TIMER} runs", "systemd is not running")
    elif timer and timer.active:
        yield f"{monitor.TIMER} is running"
