"""What the probe is asked and what it answers, as types. Hosts never import this: it needs Python 3.10.

Saved snapshots outlive releases, so a key that was added to format 1 later is in a class with `total=False`.
"""

from __future__ import annotations

from typing import Literal, TypedDict

Platform = Literal["host", "container", "wsl", "jetson"]
Json = str | int | float | bool | None | list["Json"] | dict[str, "Json"]


class Output(TypedDict):
    rc: int | None  # None if the time ran out, negative for a signal
    out: str
    err: str


# The request for evidence


class FaultRequest(TypedDict):
    env: dict[str, str]
    broken: list[str]  # libraries that an empty file hides
    stub: bool  # whether the toolkit's stub hides the driver's library


class ProbeRequest(TypedDict, total=False):
    """gpuprov.host.question.Question explains most of these."""

    users: list[str]
    groups: list[str]
    owners: list[str]
    venvs: list[str]
    only_venvs: list[str]
    paths: list[str]
    units: list[str]
    ignore: list[str]
    integrated: list[str]
    first_user: str
    as_caller: bool
    secrets: dict[str, str]
    tools: list[str]
    access: bool
    history: bool
    recent: bool
    compute: bool
    bench: bool
    burn: float
    deep: bool
    engines: bool
    container: str
    trial_run: dict[str, dict[str, list[str]]]
    seconds: float
    env: dict[str, str]
    fault: FaultRequest
    root: str  # a test's folder, in place of /
    trial: TrialRequest  # asks for a TrialAnswer or a ReachAnswer, in place of evidence
    sudo: bool  # answer as root if that is possible
    password: str  # sudo's
    escalated: bool  # set by the probe for its own run under sudo


# The compute proof


class ProofRequest(TypedDict, total=False):
    vendor: str
    root: str
    compute: bool
    bench: bool
    burn: float  # seconds
    index: int  # of the card to burn
    skip: list[str]  # PCI addresses
    apus: list[str]
    folders: list[str]  # patterns; more places for the runtime's libraries
    toolkit: str | None  # its major release


class GpuHolder(TypedDict):
    pid: int
    used: int
    compute: bool


class _SurveyedGpu(TypedDict):
    address: str
    holders: list[GpuHolder]


class SurveyedGpu(_SurveyedGpu, total=False):
    device: str
    name: str
    driver: str
    arch: str
    mig: bool
    total: int
    free: int


class _CardFound(TypedDict):
    address: str
    numbers: dict[str, float]


class CardFound(_CardFound, total=False):
    """What NVML says of one card."""

    mig: bool
    next_mig: bool  # after a reset
    profiles: dict[str, int]  # with how many of each fit
    instances: list[str]  # their profiles


class Event(TypedDict, total=False):
    """One line from a proof's process."""

    at: float
    step: str
    gpu: int
    pair: list[int]
    survey: list[SurveyedGpu]
    survey_failed: int
    visible: list[str]
    passed: bool
    busy: bool
    ignored: bool
    blas: bool
    direct: bool
    dma_buf: bool | None
    link: dict[str, str]
    speeds: dict[str, float]
    failed: int | None
    detail: str
    libraries: list[str]
    finished: bool
    out_of_time: bool
    burnt: dict[str, float]  # the burn's tally so far
    # From the reading of NVIDIA's counters.
    card: CardFound
    unanswered: int  # NVML's code, for a card that it could not open
    # From a framework's proof.
    gpu_build: bool
    archs: list[str]
    devices: int
    uncompiled: str
    error: str


class Transcript(TypedDict):
    events: list[Event]
    rc: int | None
    err: str


class Sample(TypedDict):
    """The cards' counters at one moment of a burn."""

    files: dict[str, str]
    nvidia: Transcript | None


class BurnFound(TypedDict):
    seconds: float
    cards: dict[str, Transcript]  # by address
    samples: list[Sample]


class BurnProgress(TypedDict):
    seconds: int
    wrong: list[str]  # the cards that have given a wrong answer


# Evidence


class UserFound(TypedDict):
    uid: int
    gid: int
    gids: list[int]
    local: bool


class GroupFound(TypedDict):
    gid: int
    members: list[str]


class ProcessFound(TypedDict):
    name: str
    uid: int
    user: str


class KernelLog(TypedDict):
    seen: bool
    lines: list[str]


class _HealthFound(TypedDict):
    time: float
    files: dict[str, str]
    sockets: dict[str, str]  # by card, the processor that it hangs from
    acs: list[str]  # the bridges above the cards that have it on
    iommu: list[str]  # from the kernel's command line


class HealthFound(_HealthFound, total=False):
    memlock: str


class OptionsFound(TypedDict):
    loaded: dict[str, str]  # by MODULE.NAME, of those that gpuprov sets
    is_new: bool  # they have changed since the boot
    memory: int  # the host's, in bytes


class RunChange(TypedDict):
    role: str
    what: str


class RunRecord(TypedDict):
    """One line of the history."""

    id: str
    began: float
    ended: float  # when the line was last written
    command: str
    operator: str
    version: str
    status: str
    kernel: str
    changes: list[RunChange]
    attempted: list[RunChange]  # those of a step that did not end, or was rolled back
    failure: str


class PackageChange(TypedDict):
    name: str
    verb: str  # install, upgrade, downgrade, reinstall or remove
    versions: list[str]  # before and after, or the only one


class _Happening(TypedDict):
    """One run of apt or dpkg."""

    time: float
    local_time: str  # as the host's logs have it
    program: str
    user: str
    packages: list[PackageChange]


class Happening(_Happening, total=False):
    failed: bool


class RecentFound(TypedDict):
    now: float
    since: float
    basis: Literal["proof", "receipt", "week"]  # what that moment is
    happenings: list[Happening]
    boot: Happening | None  # the last, if that was since
    earlier_kernel: str


class Signers(TypedDict, total=False):
    modules: dict[str, str]  # file: who signed it
    keys: dict[str, str]  # certificate: what mokutil says of it


class OriginFound(TypedDict):
    listed: bool | None
    maintainer: str


class DockerSettings(TypedDict, total=False):
    settings: dict[str, Json]
    error: str


class _FrameworkFound(TypedDict):
    facts: str
    unresolved: list[str]
    run: Transcript | None


class FrameworkFound(_FrameworkFound, total=False):
    unloadable: list[str]


class EnvironmentFound(TypedDict, total=False):
    """One that could not be read has only `unreadable`."""

    unreadable: str
    real: str
    is_environment: bool
    is_conda: bool
    occupied: bool
    runnable: bool
    interrupted: bool
    exported: bool
    owner: str
    closed: str
    filesystem: str
    share: str
    disk: list[int]
    python: str
    distributions: dict[str, str]
    marker: str
    variables: str
    bundled: list[str]
    shadowing: list[str]
    frameworks: dict[str, FrameworkFound]
    damaged: list[str]
    exists: bool
    writable: bool
    relied_on: list[str]
    their_needs: dict[str, list[str]]
    incomplete: list[str]
    nearest: str


class InsideFound(TypedDict):
    seen: bool
    stats: dict[str, list[int]]
    uid: int
    gids: list[int]
    libraries: list[str]
    proofs: dict[str, Transcript]


class _ContainerFound(TypedDict):
    id: str
    name: str
    image: str
    pid: int
    user: str
    hooked: bool
    shm_bytes: int
    env: dict[str, str]


class ContainerFound(_ContainerFound, total=False):
    stopped: bool
    devices: list[str]
    groups: list[str]
    inside: InsideFound


class EngineFound(TypedDict):
    version: str
    running: bool
    containers: list[ContainerFound]


class Watched(TypedDict):
    """The files and systemd units that were looked at, beyond those that always are."""

    paths: list[str]
    units: list[str]


class OwnState(TypedDict):
    """Of a caller who is not root."""

    state: str  # the folder
    receipt: str | None


class _Evidence(TypedDict):
    format: int
    files: dict[str, str]
    links: dict[str, str]
    stats: dict[str, list[int]]  # mode, owner, group
    unreadable: list[str]
    machine: str
    python: str
    glibc: str
    uid: int
    gids: list[int]
    caller: str
    proof_user: str
    env: dict[str, str]
    dpkg: str
    keyrings: dict[str, list[str]]
    same_secrets: list[str]
    libraries: dict[str, list[str]]
    units: dict[str, str]
    active_units: list[str]
    disks: dict[str, list[int]]  # device, free bytes
    secure_boot: bool
    signers: Signers
    docker: DockerSettings
    users: dict[str, UserFound | None]
    groups: dict[str, GroupFound | None]
    answers: dict[str, Output]
    kernel_log: KernelLog
    proofs: dict[str, Transcript]
    processes: dict[str, ProcessFound]
    environments: dict[str, EnvironmentFound]


class Evidence(_Evidence, total=False):
    """A new probe/read_*.py needs no key here: see Snapshot.reading."""

    dpkg_error: str
    origins: dict[str, OriginFound]
    sources_with_logins: list[str]
    boot_blacklists: dict[str, list[str]]
    damaged_modules: dict[str, str]
    missing_libraries: dict[str, list[str]]
    burn: BurnFound
    health: HealthFound
    nvidia_counters: Transcript
    own: OwnState
    watched: Watched
    engines: dict[str, EngineFound]
    trial_run: dict[str, Transcript]
    escalated: bool
    sudo_error: str


class FaultNotMade(TypedDict):
    not_made: str  # why


# The trial


class KeyRequest(TypedDict):
    path: str
    url: str
    fingerprint: str


class AptIndex(TypedDict):
    """The part of one repository that is in a bundle."""

    host: str
    release: str
    packages: str


class Elsewhere(TypedDict):
    """Makes it a trial for another host."""

    architecture: str
    lists: str  # a folder in which indexes are kept between trials
    status: str  # dpkg's file; empty for a host with nothing installed


class TrialRequest(TypedDict, total=False):
    files: dict[str, str]
    delete: list[str]
    disable: dict[str, list[int]]  # file: the lines to comment out
    keys: list[KeyRequest]
    install: list[str]  # NAME or NAME=VERSION
    stages: list[tuple[str, int]]  # each role, with how many of `install` are its own or an earlier role's
    remove: list[str]
    ask: list[str]  # more packages to give offers for
    reach: list[str]  # with these, only those pages are read, and the answer is a ReachAnswer
    elsewhere: Elsewhere
    offline: list[AptIndex]  # in place of every source


class FetchedKey(TypedDict, total=False):
    """Has exactly one of these."""

    text: str
    found: list[str]  # the fingerprints that came in place of the pinned one
    error: str


class Offer(TypedDict):
    candidate: str
    priority: int
    versions: list[str]  # those that some source can deliver
    providers: list[str]


class Install(TypedDict):
    old: str  # empty for a new package
    new: str


class Simulation(TypedDict):
    installs: dict[str, Install]
    removals: dict[str, str]  # name: version


class TrialAnswer(Simulation):
    """Where a key could not be had, nothing was tried, and all but `keys` is empty."""

    keys: dict[str, FetchedKey]
    update_errors: list[str]
    offers: dict[str, Offer]
    stuck: str  # the first stage that cannot be installed
    error: str
    download_bytes: int
    installed_bytes: int


class _IndexPage(TypedDict):
    status: int  # HTTP's, or 0


class IndexPage(_IndexPage, total=False):
    wheels: list[str]
    error: str


class ReachAnswer(TypedDict):
    reach: dict[str, IndexPage]


ProbeAnswer = Evidence | FaultNotMade | TrialAnswer | ReachAnswer
