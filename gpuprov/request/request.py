"""What the user asked for, from flags, inventory variables and the receipt."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from ..errors import Refusal
from ..probe.layout import VENV
from ..records import SPARSE, UNSTORED
from . import settings
from .options import OF_A_PROJECT, REMEMBERED_OPTIONS, SETTINGS
from .project import Project, package_name

T = TypeVar("T")
Value = str | bool | tuple[str, ...] | list[str] | tuple[Project, ...]
Values = Mapping[str, Value]  # by option name, as `validate` gives them
State = Literal["present", "absent", "repaired"]
COMMANDS: dict[State, str] = {"present": "apply", "absent": "remove", "repaired": "repair"}
NO_BUNDLE = "none"
Origin = Literal["flag", "inventory", "receipt", "flag and receipt", "the earlier stack", "bundle"]


def _for_one_run(default: T) -> T:
    """It is not stored, and two requests that differ only there ask for the same host."""
    return field(default=default, metadata=UNSTORED, compare=False, repr=False)


@dataclass(frozen=True)
class Request:
    """options.py says what each field means."""

    gpus: tuple[str, ...] = ()
    ignore_gpus: tuple[str, ...] = ()
    source: str = "auto"
    driver: str = "auto"
    module: str = "auto"
    prebuilt: bool = True
    toolkit: str = "auto"
    dev: bool = False
    libraries: tuple[str, ...] = ()
    frameworks: tuple[str, ...] = ()
    venv: str = VENV
    python: str = ""
    users: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    access: str = "group"
    future_users: bool = True
    containers: bool = False
    monitor: bool = False
    pip_index: str = ""
    mirrors: tuple[str, ...] = ()
    proxy: str = ""
    ca_cert: str = ""  # the PEM text
    extra_toolkits: tuple[str, ...] = field(default=(), metadata=SPARSE)
    default_runtime: bool = field(default=False, metadata=SPARSE)
    module_options: tuple[str, ...] = field(default=(), metadata=SPARSE)
    power_limit: tuple[str, ...] = field(default=(), metadata=SPARSE)
    lock_clocks: tuple[str, ...] = field(default=(), metadata=SPARSE)
    compute_mode: tuple[str, ...] = field(default=(), metadata=SPARSE)
    mig: tuple[str, ...] = field(default=(), metadata=SPARSE)
    partition: tuple[str, ...] = field(default=(), metadata=SPARSE)
    gtt_size: str = field(default="", metadata=SPARSE)
    offline: bool = field(default=False, metadata=SPARSE)  # it was set up from a bundle, so our sources are disabled

    # The receipt keeps these with each environment.
    packages: tuple[str, ...] = _for_one_run(())
    requirements: tuple[str, ...] = _for_one_run(())
    owner: str = _for_one_run("")
    environments: tuple[Project, ...] = _for_one_run(())

    catalog: str = _for_one_run("")
    bundle: str = _for_one_run("")
    bundle_digest: str = _for_one_run("")
    bundled: tuple[str, ...] = _for_one_run(())  # the options that are the bundle's; they count as flags
    month: str = _for_one_run("")  # to choose as of, in place of this one
    upgrade: bool = _for_one_run(False)
    previous: bool = _for_one_run(False)
    reboot: bool = _for_one_run(False)
    allow: tuple[str, ...] = _for_one_run(())
    before_hook: str = _for_one_run("")
    after_hook: str = _for_one_run("")
    credentials: tuple[str, ...] = _for_one_run(())  # split from their URLs, as lines for apt's auth.conf
    other_venvs: tuple[str, ...] = _for_one_run(())  # to be judged, though gpuprov did not set them up
    only_venv: str = _for_one_run("")  # the one that the run is about
    own_play: bool = _for_one_run(False)  # the user named the roles, so their variables say what to remove
    origins: dict[str, Origin] = field(default_factory=dict, metadata=UNSTORED, compare=False)  # of what is no default

    @classmethod
    def of(cls, flags: Values, inventory: Values | None = None) -> Request:
        inventory = inventory or {}
        origins: dict[str, Origin] = {name: "flag" if name in flags else "inventory" for name in (*inventory, *flags)}
        credentials = (*_entries(flags.get("credentials", ())), *_entries(inventory.get("credentials", ())))
        request = cls(origins=origins).changed({**inventory, **flags, "credentials": credentials})
        if request.default_runtime and "containers" not in origins:
            request = replace(request, containers=True, origins=origins | {"containers": origins["default_runtime"]})
        if request.bundle_digest and not request.uses_bundle:
            raise Refusal("--bundle-digest needs --bundle.")
        if request.upgrade and request.previous:
            raise Refusal("--upgrade and --previous contradict each other.")
        return replace(request, only_venv=request.venv) if request.is_flagged("venv") else request

    @property
    def project(self) -> Project:
        """The environment last named."""
        return Project(self.venv, self.owner, self.python, self.frameworks, self.packages, self.requirements)

    def about(self, project: Project) -> Request:
        return replace(
            self,
            venv=project.path,
            owner=project.owner,
            python=project.python,
            frameworks=project.frameworks,
            packages=project.packages,
            requirements=project.requirements,
        )

    @property
    def venv_in_hand(self) -> str:
        """Empty where the run is about all of the host's environments."""
        is_typed = any(self.origins.get(name) in ("flag", "flag and receipt") for name in OF_A_PROJECT)
        return self.only_venv or (self.venv if is_typed else "")

    @property
    def names_a_project(self) -> bool:
        return bool(self.environments) or any(name in self.origins for name in OF_A_PROJECT)

    @property
    def uses_bundle(self) -> bool:
        return self.bundle not in ("", NO_BUNDLE)

    @property
    def shown_origins(self) -> dict[str, Origin]:
        """Without the options that only repeat the last of a list of environments."""
        return {
            name: "bundle" if name in self.bundled else origin
            for name, origin in self.origins.items()
            if not (self.environments and name in OF_A_PROJECT and origin == "receipt")
        }

    @property
    def has_settings(self) -> bool:
        return any(getattr(self, option.name) for option in SETTINGS)

    def changed(self, values: Values) -> Request:
        frozen = {name: tuple(value) if isinstance(value, list) else value for name, value in values.items()}
        return replace(self, **frozen)  # type: ignore[arg-type]  # `validate` gives each its field's type

    def without(self, names: Collection[str]) -> Request:
        """As if those options had not been given."""
        origins = {name: origin for name, origin in self.origins.items() if name not in names}
        return replace(self.changed({name: getattr(Request, name) for name in names}), origins=origins)

    def is_flagged(self, name: str) -> bool:
        return self.origins.get(name) == "flag"

    def flagged(self, name: Literal["users", "frameworks", "packages", "gpus"]) -> tuple[str, ...]:
        return tuple(getattr(self, name)) if self.is_flagged(name) else ()

    def over(self, remembered: Request) -> Request:
        """What was not given comes from the receipt. A flag adds to a remembered list, and a variable replaces it."""
        values: dict[str, Value] = {}
        origins: dict[str, Origin] = {}
        for option in REMEMBERED_OPTIONS:
            name = option.name
            given, earlier = getattr(self, name), getattr(remembered, name)
            is_cleared = name == "extra_toolkits" and not given
            if name in self.origins and (option.shape == "cards" or name == "module_options"):
                merge = settings.merged if option.shape == "cards" else settings.merged_options
                values[name], origins[name] = merge(earlier if self.is_flagged(name) else (), given), self.origins[name]
            elif self.is_flagged(name) and option.shape == "list" and name != "requirements" and not is_cleared:
                merged = _merged(name, earlier, given)
                values[name], origins[name] = merged, "flag" if set(merged) == set(given) else "flag and receipt"
            elif name in self.origins:
                origins[name] = self.origins[name]
            elif earlier != given:
                values[name], origins[name] = earlier, "receipt"
        offline = self.uses_bundle if self.bundle else remembered.offline
        return replace(self.changed(values), owner=remembered.owner, origins=origins, offline=offline)

    def keeping(self, remembered: Request) -> Request:
        """What the receipt asks for, under this run's own options."""
        values = {option.name: getattr(remembered, option.name) for option in REMEMBERED_OPTIONS}
        return replace(self.changed(values), owner=remembered.owner, environments=(), offline=remembered.offline)


def framework_name(requirement: str) -> str:
    """torch, of torch>=2.5."""
    return requirement[: next((at for at, letter in enumerate(requirement) if letter in "<>=!~"), len(requirement))]


def _entries(value: Value) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, list | tuple) else ()


def _merged(name: str, earlier: tuple[str, ...], given: tuple[str, ...]) -> tuple[str, ...]:
    """A new mirror or specifier replaces the remembered one of that name. A package may be given twice, as to pip."""
    if name == "packages":
        new = {
            package_name(each): [other for other in given if package_name(other) == package_name(each)]
            for each in given
        }
        return tuple(dict.fromkeys(line for each in (*earlier, *given) for line in new.get(package_name(each), [each])))
    is_named = name in ("frameworks", "mirrors")
    return tuple({framework_name(entry) if is_named else entry: entry for entry in (*earlier, *given)}.values())
