"""One step's work with apt."""

import glob
from typing import TYPE_CHECKING, Callable, Dict, List, Set

from ...probe import apt
from ..running import StepFailed, call
from . import dpkg, indexes, installer, journal
from .ownership import Ownership

if TYPE_CHECKING:
    from ...probe.shapes import Install, Simulation
    from ..jobs import PackagesJob


def run(job: "PackagesJob", try_modules: Callable[[List[str]], None]) -> List[str]:
    journal.discard()
    with installer.lock():
        return _Step(job, try_modules).run()


class _Step:
    def __init__(self, job: "PackagesJob", try_modules: Callable[[List[str]], None]) -> None:
        self.job, self.try_modules = job, try_modules
        self.ours = set(job["ours"])
        self.planned_installs = set(job["trial"]["installs"])
        self.planned_removals = set(job["trial"]["removals"])
        self.notes: List[str] = []
        self.ownership = Ownership()

    def run(self) -> List[str]:
        job = self.job
        self.ownership.catch_up(job["trial"]["added"], job["asked_to_go"])
        self.ours -= self.ownership.theirs
        self._settle()
        installs = job["prepare"] or job["install"] or job["reinstall"] or job["restore"]
        strangers = self._strangers()
        if strangers and (installs or job["remove"]):
            raise StepFailed("E: %s. No package was changed." % apt.cannot_configure(strangers))
        if installs or set(dpkg.unsettled()) - strangers:
            indexes.refresh(job["trial"])
        self.journal = journal.Journal(self.ownership, self.ours, job.get("sent", []))
        try:
            self._advance()
        finally:
            self.journal.close()
            self.ownership.note_marks(self.journal.touched - set(self.journal.before), self.journal.automatic)
        return self.notes

    def _advance(self) -> None:
        job = self.job
        if job["prepare"]:
            self._install(apt.operands(job["prepare"], []))
        operands = apt.operands(job["install"], job["remove"])
        if job["install"]:
            installer.download(operands)
            installs = self._simulate_as_planned(operands)["installs"]
            if job["try_first"]:
                self.try_modules(_module_archives(installs))
        for argv in job["when_ready"]:
            call(argv)
        if job["install"] or job["remove"]:
            self._install(operands)
        installed = dpkg.installed()
        again = {name: installed[name] for name in job["reinstall"] if name in installed}
        if again:
            self.journal.touch(again)
            installer.install(["--reinstall", "--no-remove"] + installer.exact(again))
        if job["release"] or job["asked_to_go"]:
            self._release()
        if job["restore"]:
            self._restore(installer.exact(job["restore"]))
        if dpkg.unsettled():
            self._finish()

    def _settle(self) -> None:
        """Finishes what an interrupted dpkg left. What cannot be finished yet, the install that follows may mend."""
        if not dpkg.unsettled() and not glob.glob("/var/lib/dpkg/updates/*"):
            return
        installer.configure(check=False)
        torn = [name for name, status in dpkg.unsettled().items() if apt.is_torn(status)]
        if torn:
            installer.install(["--reinstall", "--fix-broken", "--no-remove"] + apt.operands(torn, []), check=False)
        elif dpkg.unsettled() and not self._strangers():
            installer.install(["--fix-broken", "--no-remove"], check=False)

    def _strangers(self) -> Set[str]:
        """Packages that cannot be configured, and that nothing in this plan would mend."""
        concerned = self.ours | self.planned_installs | self.planned_removals
        return {name for name, status in dpkg.unsettled().items() if apt.fails_by_itself(name, status)} - concerned

    def _simulate_as_planned(self, operands: List[str]) -> "Simulation":
        """The repositories, or the host, may have moved on since the trial.

        A new dependency may come: one step by itself can pick another alternative than the whole plan did.
        """
        outcome = installer.simulate(operands)
        beyond = ["remove " + name for name in outcome["removals"] if name not in self.planned_removals]
        for name, versions in outcome["installs"].items():
            if name in self.planned_installs:
                continue
            if versions["old"] not in ("", versions["new"]):
                beyond.append("replace " + name)
            elif not versions["old"] and apt.KERNEL.fullmatch(name):
                beyond.append("install " + name)
        if beyond:
            raise StepFailed("E: apt would now %s, which the plan did not show." % ", ".join(beyond))
        return outcome

    def _install(self, operands: List[str]) -> None:
        outcome = self._simulate_as_planned(operands)
        new = {name for name, versions in outcome["installs"].items() if not versions["old"]}
        unplanned = new - self.planned_installs
        self.ownership.bring(new, unplanned)
        self.journal.touch(list(outcome["installs"]) + list(outcome["removals"]))
        installer.install(["--no-remove"] * (not outcome["removals"]) + operands)
        self.notes += ["apt also installed %s, a dependency that the plan did not show" % n for n in sorted(unplanned)]

    def _release(self) -> None:
        installed, asked = set(dpkg.installed()), set(self.job["asked_to_go"])
        ours = self.ours | self.ownership.unplanned
        candidates = (set(self.job["release"]) | self.ownership.unplanned) & installed
        claims = self.ownership.claims(candidates)
        relied_on = self.ownership.relied_on(candidates - set(claims))
        going = candidates - set(claims) - set(relied_on)
        self.journal.touch(going)
        self.notes += self.ownership.take_away(going, self.job["own_edits"])
        reasons = dict.fromkeys((asked & installed) - going, "other packages need it")
        for name, (user, how) in relied_on.items():
            if name in asked or user not in ours:  # that gpuprov's own keep their dependencies is no news
                reasons[name] = "%s %s it" % (user, how)
        reasons.update(claims)
        self.notes += ["%s stays: %s" % pair for pair in sorted(reasons.items())]

    def _restore(self, operands: List[str]) -> None:
        try:
            self.journal.touch(installer.simulate(["--no-remove"] + operands)["installs"])
            installer.install(["--no-remove"] + operands)
        except StepFailed:
            self.notes.append("the earlier driver could not be put back: %s" % " ".join(operands[1:]))

    def _finish(self) -> None:
        strangers = self._strangers()
        try:
            installer.configure()
        except StepFailed:
            if not strangers or self.ours & set(dpkg.unsettled()):
                raise


def _module_archives(installs: Dict[str, "Install"]) -> List[str]:
    sources = [name for name in installs if "dkms" in name or "kernel-source" in name]
    archives = [installer.archive(name, installs[name]["new"]) for name in sources]
    return [path for path in archives if path]
