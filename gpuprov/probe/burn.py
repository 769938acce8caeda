"""Runs the burn on all cards at once, watches their heat, and says each second how far it is."""

import contextlib
import os
import select
import subprocess
import threading
import time
from typing import TYPE_CHECKING, Callable, Dict, List, Optional

from . import bundle, proof, read_health
from .accounts import Account
from .shell import PATH
from .tree import Tree

if TYPE_CHECKING:
    from .shapes import BurnFound, ProofRequest, Sample, Transcript

_PATIENCE = 120  # seconds of silence that make a hang
_MOST_SAMPLES = 100


class Card:
    def __init__(self, address: str, task: "ProofRequest", user: Optional[Account], env: Dict[str, str]) -> None:
        self.address, self.task, self.user, self.env = address, task, user, env
        self.transcript: Transcript = {"events": [], "rc": None, "err": ""}
        self.unread, self.heard, self.began = "", time.monotonic(), 0.0

    def start(self, resources: contextlib.ExitStack) -> None:
        user, home = self.user, resources.enter_context(proof.scratch_home(self.user))
        self.child = subprocess.Popen(
            proof.command(proof.python_for(user)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd="/",
            env=dict(self.env, PATH=PATH, **home),
            start_new_session=True,
            preexec_fn=user.become if user and user.uid != os.geteuid() else None,
        )
        resources.callback(self.stop)
        assert self.child.stdin
        with self.child.stdin:
            self.child.stdin.write(bundle.script("probe.burn_card", self.task).encode())

    def fileno(self) -> int:
        assert self.child.stdout
        return self.child.stdout.fileno()

    def read(self) -> bool:
        """False once it has ended. Of its tallies, only the last is kept."""
        piece = os.read(self.fileno(), 1 << 16).decode("utf-8", "replace")
        lines, _, self.unread = (self.unread + piece).rpartition("\n")
        found = self.transcript
        for event in bundle.replies(lines):
            self.heard = time.monotonic()
            self.began = self.heard if event.get("step") == "burn" else self.began
            found["events"] = [each for each in found["events"] if not ("burnt" in each and "burnt" in event)] + [event]
        if not piece:
            found["rc"] = self.stop()
        return bool(piece)

    def stop(self) -> Optional[int]:
        with contextlib.suppress(subprocess.TimeoutExpired):  # one inside a hung driver cannot be killed
            self.child.kill()
            return self.child.wait(10)
        return None

    @property
    def wrong(self) -> int:
        return sum(int(event["burnt"]["wrong"]) for event in self.transcript["events"] if "burnt" in event)


def fit_cards(proven: "Transcript", task: "ProofRequest", user: Optional[Account], env: Dict[str, str]) -> List[Card]:
    """Those that the proof has seen multiply."""
    events = proven["events"]
    addresses = [address for event in events for address in event.get("visible", ())]
    failed = [event.get("gpu") for event in events if "failed" in event]
    indexes = [event["gpu"] for event in events if event.get("blas") and event["gpu"] not in failed]
    return [Card(addresses[index], {**task, "index": index}, user, env) for index in indexes]


def sampler(tree: Tree, user: Optional[Account], env: Dict[str, str]) -> Callable[[], "Sample"]:
    has_nvidia = "/dev/nvidiactl" in tree.stats or "/dev/dxg" in tree.stats
    return lambda: {
        "files": read_health.card_files(tree),
        "nvidia": proof.read_counters(user, env, 30) if has_nvidia else None,
    }


def burn(cards: List[Card], seconds: float, sample: Callable[[], "Sample"]) -> "BurnFound":
    """Once nobody reads the progress, as after Ctrl-C on another machine, the write fails and every card is freed."""
    samples: List[Sample] = []
    ended = threading.Event()

    def watch() -> None:
        while not ended.wait(max(1, seconds / _MOST_SAMPLES)):
            samples.append(sample())

    with contextlib.ExitStack() as resources:
        resources.callback(ended.set)
        for card in cards:
            card.start(resources)
        threading.Thread(target=watch, daemon=True).start()
        running, told = list(cards), 0.0
        while running:
            ready = select.select(running, [], [], 1)[0]
            now = time.monotonic()
            running = [card for card in running if (card.read() if card in ready else now - card.heard < _PATIENCE)]
            if now - told >= 1:
                told, done = now, min([now - card.began if card.began else 0 for card in running] or [seconds])
                bundle.reply(
                    progress={"seconds": int(min(done, seconds)), "wrong": [c.address for c in cards if c.wrong]}
                )
    return {"seconds": seconds, "cards": {card.address: card.transcript for card in cards}, "samples": list(samples)}
