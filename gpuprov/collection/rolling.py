"""How the hosts of one run hold each other back: a change that takes one host down reaches no further host."""

from __future__ import annotations

from pathlib import Path

from ..errors import Refusal
from ..planning.plan import Plan
from ..vendors import VENDORS


def is_disruptive(plan: Plan) -> bool:
    """Whether it may take working cards away: by a new driver or layout, a reset or a reboot."""
    running = [vendor for vendor in VENDORS if plan.host.owns_kernel(vendor)]
    return bool(set(plan.replaces) & set(running) or plan.disturbs) or (bool(running) and plan.host.request.reboot)


def stopped(why: str) -> Refusal:
    return Refusal(f"Nothing was changed here, since {why}.", "Mend or reboot that host, and run gpuprov again.")


def halt(run_folder: Path, why: str) -> None:
    (run_folder / "gpuprov-halted").write_text(why)


def check_not_halted(run_folder: Path) -> None:
    if (run_folder / "gpuprov-halted").exists():
        raise stopped((run_folder / "gpuprov-halted").read_text())
