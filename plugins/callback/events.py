DOCUMENTATION = """
name: events
type: aggregate
short_description: Tell the gpuprov command how each host is doing
description: Writes JSON lines to the file descriptor named by the variable GPUPROV_EVENTS.
"""

import json
import os

from ansible.plugins.callback import CallbackBase


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "gpuprov.stack.events"
    CALLBACK_NEEDS_ENABLED = True

    def v2_runner_on_ok(self, result):
        self._pass_on(result)

    def v2_runner_on_failed(self, result, ignore_errors=False):
        self._pass_on(result, None if ignore_errors else "failed")

    def v2_runner_on_unreachable(self, result):
        self._pass_on(result, "unreachable")

    def v2_playbook_on_stats(self, stats):
        self._write({"ended": True})

    def _pass_on(self, result, trouble=None):
        public = hasattr(result, "result")  # from ansible-core 2.19
        host, data = (result.host, result.result) if public else (result._host, result._result)
        event = dict(data.get("gpuprov", {}))
        if trouble and not event:
            # A loop's own message is "All items completed", whatever became of them.
            items = [each for each in data.get("results", ()) if isinstance(each, dict)]
            data = next((each for each in items if each.get(trouble)), data)
            event[trouble] = " ".join(str(data.get(key) or "") for key in ("msg", "stderr", "module_stderr")).strip()
        if event:
            self._write(event | {"host": host.get_name()})

    def _write(self, event):
        with open(int(os.environ["GPUPROV_EVENTS"]), "w", encoding="utf-8", closefd=False) as stream:
            stream.write(json.dumps(event) + "\n")
