"""What the modules are given and what they give back, as types. Hosts never import this: it needs Python 3.10."""

from __future__ import annotations

from typing import Literal, TypedDict, final

from ..probe.shapes import AptIndex, RunChange


class JobResult(TypedDict, total=False):
    changed: bool
    notes: list[str]
    failed: bool
    msg: str
    lacking: list[str]
    not_reset: list[str]  # cards' addresses


# The lock

LockAct = Literal["begin", "hold", "end", "record"]


class HoldJob(TypedDict):
    run_id: str


class HistoryJob(TypedDict):
    id: str  # of the run, and of its turn at this host
    command: str
    operator: str
    machine: str  # the operator's, unless it is the host
    version: str
    status: str
    changes: list[RunChange]
    attempted: list[RunChange]
    failure: str


class RecordJob(HoldJob):
    history: HistoryJob | None


class BeginJob(RecordJob):
    ended: str  # a run that the controller knows to be dead
    expected: str | None  # the receipt that the plan was made from
    receipt: str
    paths: dict[str, bool]  # the files that the step will change, each with whether gpuprov does so for the first time
    program: str  # the monitor's new copy of gpuprov, in base64, where it needs one
    secrets: dict[str, str]  # files to write, which would otherwise pass through Ansible's temporary folders


class EndJob(RecordJob):
    receipt: str | None  # None takes all of gpuprov's state away
    release: bool
    emptied: list[str]  # files that have gone; their folders go too, once empty


class LockAnswer(TypedDict, total=False):
    held_by: str  # another run, which has the lock; nothing was done
    unrecorded: str  # why the history could not be written


class BeginAnswer(LockAnswer, total=False):
    """Has `held_by`, or `outdated`, or the other three."""

    outdated: bool  # the receipt is not the expected one
    packages: dict[str, str]  # name: version
    unsettled: list[str]
    apt_holder: str  # the process that has the package manager's lock


LockJob = BeginJob | HoldJob | EndJob | RecordJob


class LockRequest(TypedDict):
    act: LockAct
    job: LockJob


# Packages


class BuildJob(TypedDict):
    module: str
    package: str  # that holds its sources; empty for any that does
    kernels: list[str]


class TrialOutcome(TypedDict):
    """The packages that the whole plan's trial showed."""

    installs: list[str]
    added: list[str]
    removals: list[str]


class _FromBundle(TypedDict, total=False):
    from_bundle: bool
    indexes: list[AptIndex]  # added as its archives are sent
    sent: list[str]  # their names in apt's cache


@final
class PackagesJob(_FromBundle):
    prepare: list[str]  # what a build needs, installed first; NAME or NAME=VERSION
    install: list[str]
    remove: list[str]  # in the same transaction as `install`
    reinstall: list[str]
    asked_to_go: list[str]
    release: list[str]  # these go unless something has come to rely on them
    restore: dict[str, str]  # someone else's driver packages, with their versions
    build: list[BuildJob]
    ours: list[str]
    trial: TrialOutcome
    own_edits: list[str]  # configuration files that hold gpuprov's own lines
    try_first: bool  # build the new module aside before the old one goes
    when_ready: list[list[str]]  # commands to run once all is downloaded, before anything is installed


@final
class RollbackJob(_FromBundle):
    before: dict[str, str]  # what was installed when the step began
    build: list[BuildJob]


class _PackageJournal(TypedDict):
    before: dict[str, str]  # name: version
    touched: list[str]
    automatic: list[str]
    cached: list[str]  # the archives that were there before the step's downloads
    ownership: dict[str, list[str]]


class PackageJournal(_PackageJournal, total=False):
    """What a step leaves on the host for its rollback."""

    after: dict[str, str]  # a step that was killed has none


# Commands


class Command(TypedDict):
    argv: list[str]
    may_fail: bool


class ResetJob(TypedDict):
    """One card."""

    vendor: str
    address: str
    units: list[str]  # that may hold it open; those that run are stopped meanwhile
    afterwards: list[str]  # the shell's lines that bring back the site's own settings


# Files


class RestoreJob(TypedDict):
    """One file."""

    path: str
    copy: str
    was_there: bool


class DockerEdit(TypedDict):
    name: str  # KEY or SECTION.KEY
    json: str  # empty takes it out


class EditJob(TypedDict, total=False):
    sources: dict[str, list[int]]  # file: the lines to comment out; with none, all come back
    as_planned: dict[str, str]  # file: the digest that it had in the plan
    keyrings: dict[str, str]  # file: the fingerprint to drop
    docker: list[DockerEdit]


# Venvs


class RecordedWheel(TypedDict):
    package: str
    version: str
    index: str


class WheelJob(RecordedWheel):
    requirements: list[str]  # none where the job has pins
    flat: bool  # the index is a page of links
    rivals: list[str]  # other builds of it, which share its files
    is_due: bool


class PinJob(TypedDict):
    """One of the resolved packages."""

    name: str
    url: str  # where it comes from no index
    pin: str
    hashes: list[str]
    is_due: bool


class _VenvJob(TypedDict):
    path: str
    index: str
    install: list[WheelJob]
    python: str  # empty where the job installs nothing
    # The receipt's word, for a venv that has no record of its own.
    made: bool
    recorded: list[RecordedWheel]


class VenvJob(_VenvJob, total=False):
    # With `python`.
    interpreter: str
    python_mirror: str
    variables: str
    mend: bool
    from_bundle: bool
    owner: str  # of a new folder
    pins: list[PinJob]
    sources: list[str]  # of the pins, as lines of a requirements file
    # For someone who is not root, since apt's settings do not hold these.
    proxy: str
    authority: str
    # To take packages back.
    keep: list[str]
    going: list[str]
    restore: list[str]
    drop_cache: bool  # its owner has no other environment


class VenvOutcome(TypedDict):
    """From the process that works in the venv to root's."""

    notes: list[str]
    errno: int | None
    error: str
    levels: int  # how many folders may go, once empty


# A bundle's files


class Parcel(TypedDict):
    file: str  # its name on the host
    size: int
    sha256: str


class OfferJob(TypedDict):
    job: PackagesJob | RollbackJob
    indexes: list[AptIndex]
    parcels: list[Parcel]


class ReceiveJob(TypedDict):
    kind: Literal["debs", "wheels"]
    inbox: str
    pieces: int  # numbered files there, which hold the parcels one after another
    parcels: list[Parcel]


# What change/entry.py is asked


class _Lacking(TypedDict):
    module: Literal["lacking"]
    job: OfferJob


class _Receive(TypedDict):
    module: Literal["receive"]
    job: ReceiveJob


class _Packages(TypedDict):
    module: Literal["packages"]
    job: PackagesJob | RollbackJob


class _Venv(TypedDict):
    module: Literal["venv"]
    job: VenvJob


class _Commands(TypedDict):
    module: Literal["commands"]
    job: list[Command]


class _Edit(TypedDict):
    module: Literal["edit"]
    job: EditJob


class _Restore(TypedDict):
    module: Literal["restore"]
    job: list[RestoreJob]


class _Reset(TypedDict):
    module: Literal["reset"]
    job: list[ResetJob]


class _Enrol(TypedDict):
    module: Literal["enrol"]


ChangeRequest = _Packages | _Venv | _Commands | _Edit | _Restore | _Reset | _Enrol | _Lacking | _Receive
