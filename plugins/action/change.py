"""Sends one of our modules' jobs to the host with only the code that it needs. meta/runtime.yml routes them here."""

import json
import shlex

from ansible.plugins.action import ActionBase

from ..plugin_utils.folders import host_folder
from ..plugin_utils.loader import load_gpuprov

load_gpuprov()

from gpuprov_of_collection.change import entry
from gpuprov_of_collection.collection import session
from gpuprov_of_collection.errors import Refusal
from gpuprov_of_collection.probe import bundle
from gpuprov_of_collection.records import plain


class JobFailed(Exception):
    pass


class ActionModule(ActionBase):
    _VALID_ARGS = frozenset(("job", "only"))

    def run(self, tmp=None, task_vars=None):
        super().run(tmp, task_vars)
        module, arguments = self._task.action.rpartition(".")[2], plain(self._task.args)
        job = arguments["job"]
        if not job:  # as always in check mode
            return {"changed": False}
        for command in job if "only" in arguments else ():
            if command["argv"][0] not in arguments["only"]:
                return {"failed": True, "msg": f"error: this task does not list {shlex.join(command['argv'])}"}
        changed = False
        try:
            for each in job if module == "venv" else [job]:
                is_from_bundle = isinstance(each, dict) and each.get("from_bundle")
                answer = self._do(module, self._deliver(module, each, task_vars) if is_from_bundle else each, task_vars)
                session.add_result(host_folder(task_vars), answer)
                changed |= answer["changed"]
        except JobFailed as failure:
            return failure.args[0]
        except (Refusal, OSError) as error:  # the bundle has changed or gone since the plan
            return {"failed": True, "msg": f"error: {error}"}
        return {"changed": changed}

    def _deliver(self, module, job, task_vars):
        from gpuprov_of_collection.offline import delivery

        way = delivery.Way(
            module=lambda name, errand: self._do(name, errand, task_vars),
            shell=lambda command: self._low_level_execute_command(command, sudoable=False),
            put=self._transfer_file,
            scratch=host_folder(task_vars),
        )
        deliver = delivery.for_venv if module == "venv" else delivery.for_packages
        return deliver(job, session.load(way.scratch).plan, way)

    def _do(self, module, job, task_vars):
        result = self._send(entry.program(module, job), task_vars)
        if result.get("failed"):
            raise JobFailed(result | {"logged": module in ("packages", "commands")})
        return json.loads(result["answer"])

    def _send(self, program, task_vars):
        try:
            return self._execute_module("gpuprov.stack.bundle", bundle.module_arguments(program), task_vars=task_vars)
        finally:
            self._remove_tmp_path(self._connection._shell.tmpdir)
