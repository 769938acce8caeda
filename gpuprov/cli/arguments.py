"""The command line's grammar. It imports almost nothing, so that --help is instant."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NoReturn

from ..release import __version__
from ..request.options import OPTIONS, Option

# Each command's purpose, then its examples.
COMMANDS = {
    "plan": (
        "show the stack that a host would get, why, and what would change",
        "plan --framework torch --user alice",
        "plan --gpu 'RTX 4090' --os ubuntu:24.04",
        "plan -i hosts.yml --exit-code",
    ),
    "apply": (
        "install or change the stack, then prove it on the GPU",
        "apply --framework tensorflow --user alice",
        "apply --venv ~/ml --requirements requirements.txt",
        "apply -i hosts.yml -l training --upgrade --reboot --serial 2",
    ),
    "check": (
        "find faults, drift and what the next boot would break",
        "check --env ~/venv --deep",
        "check -i hosts.yml --no-compute",
        "check --no-compute --fail-on compute",
        "check -i hosts.yml --format html --output fleet.html",
    ),
    "repair": ("fix what check finds, keeping every version", "repair -H gpu1,gpu2 --yes", "repair --allow gpu-reset"),
    "bundle": (
        "gather all that a request needs, for hosts that have no network",
        "bundle kit --snapshot host.json --framework torch",
        "bundle kit --gpu h100 --os ubuntu:24.04",
        "apply --bundle kit -H gpu1",
    ),
    "history": ("list the runs that have changed a host, and who made them", "history -H gpu1"),
    "explain": ("name the cause in an error log", "explain train.log --here", "explain log/"),
    "run": ("run a job here, and explain it if it fails", "run -- torchrun --nproc_per_node 8 train.py"),
    "bench": ("measure each GPU's speed against what it should reach", "bench -i hosts.yml", "bench --burn 600"),
    "selftest": (
        "try gpuprov on a real GPU, changing nothing, and write what happened to a file",
        "selftest result.json",
        "selftest result.json -H gpu1",
    ),
    "snapshot": (
        "print a host's evidence as JSON, without secrets",
        "snapshot > host.json",
        "check --snapshot host.json",
    ),
    "remove": ("take back what gpuprov changed", "remove --yes", "remove --user bob", "remove --venv /home/bob/ml"),
    "pyz": ("write the read-only commands as one file, for any Python 3.10", "pyz gpuprov.pyz"),
    "completion": ("print a completion script for a shell", "completion bash > /etc/bash_completion.d/gpuprov"),
}
_Typed = str | Sequence[object] | None
FORMATS = ("text", "json", "prometheus", "html", "csv")
SHELLS = ("bash", "zsh", "fish")
# What other tools call things.
_SYNONYMS = {
    "apply": ("install", "provision", "setup", "upgrade"),
    "check": ("doctor", "status", "verify"),
    "repair": ("fix",),
    "remove": ("uninstall", "purge"),
    "--toolkit": ("--cuda", "--rocm"),
}
_ALL = tuple(option.name for option in OPTIONS)
_OF_A_BUNDLE = ("bundle", "bundle_digest")
_OPERANDS = {"selftest": " FILE", "bundle": " FOLDER"}
_OPTIONS_OF = {
    "plan": _ALL,
    "apply": _ALL,
    "bundle": tuple(
        name for name in _ALL if name not in (*_OF_A_BUNDLE, "previous", "reboot", "before_hook", "after_hook")
    ),
    "check": ("users", "venv", "ignore_gpus", "catalog"),
    "bench": ("users", "ignore_gpus", "catalog"),
    "selftest": ("users", "ignore_gpus", "catalog"),
    "snapshot": ("users", "ignore_gpus"),
    "explain": ("catalog",),
    "history": (),
    "repair": (
        "users",
        "venv",
        "ignore_gpus",
        "catalog",
        "reboot",
        "allow",
        "before_hook",
        "after_hook",
        *_OF_A_BUNDLE,
    ),
    "remove": ("users", "frameworks", "packages", "venv", "allow"),
}
_HELP = {
    ("remove", "users"): "take back only this user's access",
    ("check", "venv"): "of the environments that gpuprov set up, judge only this one",
    ("repair", "venv"): "of the environments, repair only this one",
    ("remove", "venv"): "take back only this environment, or what is named from it",
    ("remove", "packages"): "take back only this package",
    ("remove", "frameworks"): "take back only this framework",
    **{(command, "users"): "prove as this user (needs root)" for command in ("check", "bench", "selftest", "snapshot")},
}


class UsageError(Exception):
    pass


class _Last(argparse.Action):
    """Keeps a flag's last value, and notes each for `repetitions`."""

    def __call__(
        self, parser: argparse.ArgumentParser, namespace: argparse.Namespace, values: _Typed, flag: str | None = None
    ) -> None:
        _note(namespace, self, f"{flag} {values}")
        setattr(namespace, self.dest, values)


class _LastSwitch(argparse.BooleanOptionalAction):
    def __call__(
        self, parser: argparse.ArgumentParser, namespace: argparse.Namespace, values: _Typed, flag: str | None = None
    ) -> None:
        _note(namespace, self, str(flag))
        super().__call__(parser, namespace, values, flag)


def _note(namespace: argparse.Namespace, action: argparse.Action, typed: str) -> None:
    if action.option_strings:
        vars(namespace).setdefault("typed", {}).setdefault(action.dest, []).append(typed)


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str = "", description: str = "", epilog: str = "", **_: object) -> None:
        """Newer Pythons hand a command's parser further settings, which have defaults."""
        super().__init__(
            prog, None, description, epilog, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
        )
        self.register("action", None, _Last)  # the default action
        self.register("action", "store", _Last)

    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def parse(words: list[str]) -> argparse.Namespace:
    command = next((word for word in words if not word.startswith("-")), "")
    parser = build([command] if command in COMMANDS else [])
    if command and command not in COMMANDS:
        raise UsageError(f"there is no command {command!r}. {_suggestion(command, COMMANDS)}")
    arguments, unknown = parser.parse_known_args(words or ["--help"])
    if unknown:
        is_flag = unknown[0].startswith("-")
        hint = _suggestion(unknown[0].split("=")[0], flags(command)) if is_flag else "Quote a value that has spaces."
        raise UsageError(f"`{command}` does not take {unknown[0]!r}. {hint}")
    return arguments


def repetitions(arguments: argparse.Namespace) -> list[str]:
    """A warning for each flag that holds one value and was given several."""
    return [
        f"{typed[-1].split()[0]} takes one value and was given {len(typed)} times; the last counts: {typed[-1]}"
        for typed in getattr(arguments, "typed", {}).values()
        if len(typed) > 1
    ]


def build(detailed: Iterable[str]) -> argparse.ArgumentParser:
    description = "Install, prove and repair NVIDIA CUDA and AMD ROCm stacks."
    parser = _Parser("gpuprov", description=description, epilog=_examples(["plan", "apply --user alice", "check"]))
    parser.add_argument("--version", action="version", version=f"gpuprov {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (purpose, *examples) in COMMANDS.items():
        sentence = f"{purpose[0].upper()}{purpose[1:]}."
        command = commands.add_parser(name, help=purpose, description=sentence, epilog=_examples(examples))
        if name in detailed:
            _describe(name, command)
    return parser


def actions(command: str) -> list[argparse.Action]:
    parser = _Parser()
    _describe(command, parser)
    return parser._actions


def flags(command: str) -> list[str]:
    return [flag for action in actions(command) for flag in action.option_strings]


def takes_many(action: argparse.Action) -> bool:
    return isinstance(action, argparse._AppendAction) or action.nargs == "*"


def _examples(lines: list[str]) -> str:
    return "examples:\n" + "\n".join(f"  gpuprov {line}" for line in lines)


def _suggestion(word: str, known: Collection[str]) -> str:
    from ..errors import did_you_mean

    meant = [ours for ours in known if word in _SYNONYMS.get(ours, ())]
    return did_you_mean(meant[0], meant) if meant else did_you_mean(word, known)


def _describe(name: str, parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    if name == "run":
        add("job", nargs=argparse.REMAINDER, metavar="-- COMMAND")
    elif name == "pyz":
        add("file", metavar="FILE")
    elif name == "selftest":
        add("file", metavar="FILE", help="where to write the evidence, without secrets or names")
    elif name == "bundle":
        add("folder", metavar="FOLDER", help="a new folder, or a bundle to add to")
        add("--keyring", action="append", metavar="FILE", help="keys of the distribution's archive, or of your mirror")
        add("--no-controller", action="store_true", help="leave out gpuprov itself")
    elif name == "completion":
        add("shell", choices=SHELLS)
    if name not in _OPTIONS_OF:
        return
    if name != "explain":
        parser.usage = f"gpuprov {name}{_OPERANDS.get(name, '')} [options]"
    add("--json", action="store_true", help="print one JSON document, and nothing else, to stdout")
    changes = name in ("apply", "repair", "remove")
    if changes:
        add("-y", "--yes", action="store_true", help="do not ask; it consents to no hazard")
        add(
            "--serial", type=_positive(int), metavar="N", help="change N hosts at a time, and stop after a failed batch"
        )
    if name in ("plan", "bundle"):
        add("--os", metavar="ID:VERSION", help="with --gpu, plan for an imagined fresh host, such as ubuntu:24.04")
    if name == "plan":
        add("--exit-code", action="store_true", help="exit with 6 if changes are pending and nothing is worse")
    if name == "bench":
        add(
            "--burn",
            type=_positive(float),
            metavar="SECONDS",
            help="then load all cards at once, and check every answer",
        )
    if name == "explain":
        add("files", nargs="*", metavar="FILE", help="logs, or folders of logs; by default, or with -, standard input")
        add("--here", action="store_true", help="confirm or rule out each cause on this machine")
    if name in ("check", "snapshot"):
        add("--no-compute", action="store_true", help="open no GPU context; for timers and job prologs")
        add("--deep", action="store_true", help="make the frameworks compute too")
        add("--env", action="append", metavar="PATH", help="examine this venv or conda environment, read-only")
        add("--container", metavar="NAME", help="examine this container from the host")
    if name == "check":
        add("--fail-on", choices=("any", "compute"), help="with compute, exit 1 only for what stops or corrupts jobs")
        add("--format", choices=FORMATS, default="text")
        add(
            "--output",
            metavar="FILE",
            help="with --format prometheus, html or csv, replace this file instead of printing",
        )
    _targets(parser.add_argument_group("target (by default, this machine)").add_argument, not changes, name)
    group = parser.add_argument_group("request")
    for option in OPTIONS:
        if option.name in _OPTIONS_OF[name]:
            _option(group.add_argument, option, _HELP.get((name, option.name), option.help))


def _targets(add: Callable[..., argparse.Action], read_only: bool, command: str) -> None:
    add("-H", "--hosts", action="append", metavar="[USER@]HOST[:PORT],...", help="hosts to reach over SSH")
    add("-i", "--inventory", action="append", metavar="INVENTORY", help="an Ansible inventory")
    add("-l", "--limit", metavar="PATTERN", help="only these of the inventory's hosts")
    add("-F", "--ssh-config", metavar="FILE", help="an OpenSSH configuration")
    add("-K", "--ask-become-pass", action="store_true", help="ask for the sudo password")
    add("--forks", type=_positive(int), default=20, metavar="N", help="hosts to work on at once (20)")
    limited = "the whole run on one host (300, the most)" if command == "selftest" else "reading one host (60)"
    add("--timeout", type=_positive(float), metavar="SECONDS", help=f"time limit for {limited}")
    if read_only:
        add("--snapshot", metavar="PATH", help="a saved snapshot, or a folder of them, in place of hosts")


def _option(add: Callable[..., argparse.Action], option: Option, text: str) -> None:
    if option.shape == "switch":
        remembered = option.name not in ("upgrade", "previous", "reboot")
        add(
            option.flag,
            dest=option.name,
            action=_LastSwitch if remembered else "store_true",
            default=None,
            help=text,
        )
    else:
        action = "store" if option.shape == "text" else "append"
        add(option.flag, dest=option.name, action=action, metavar=option.metavar or "|".join(option.choices), help=text)


def _positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < float(text) < 1e6:
            raise argparse.ArgumentTypeError(f"must be a positive number below the limit of 1,000,000, not {text}")
        return kind(text)

    return number
