"""The program of the playbook's process. It loads Ansible at once, and only then waits for its arguments.

Its standard input is one line of JSON with those, followed by sudo's password if there is one.
"""

import sys

# This folder's files must not pass for modules of the same names.
if __name__ == "__main__" and not getattr(sys.flags, "safe_path", False):
    del sys.path[0]

import contextlib
import gc
import json
import os

# Ansible's own default adds -C, and compressing a bundle's files again takes longer than sending them.
_SSH_ARGS = {
    "default": "-o ControlMaster=auto -o ControlPersist=60s",
    "ini": [{"section": "ssh_connection", "key": "ssh_args"}],
    "env": [{"name": "ANSIBLE_SSH_ARGS"}],
}


def _add_our_settings() -> None:
    """The site's own come first, as its ansible.cfg or environment names them."""
    from ansible.config.manager import ConfigManager
    from ansible.errors import AnsibleError

    theirs = []
    with contextlib.suppress(AnsibleError):  # the playbook will say what is wrong with the file
        config = ConfigManager()
        theirs = config.get_config_value("BECOME_PLUGIN_PATH")
        config.initialize_plugin_configuration_definitions("connection", "ssh", {"ssh_args": _SSH_ARGS})
        os.environ["ANSIBLE_SSH_ARGS"] = config.get_config_value(
            "ssh_args", plugin_type="connection", plugin_name="ssh"
        )
    ours = os.path.join(os.path.dirname(__file__), "become")
    os.environ["ANSIBLE_BECOME_PLUGINS"] = os.pathsep.join([*theirs, ours])


def main() -> None:
    gc.set_threshold(100_000)  # Ansible forks for each task, and a collection there copies every page that it visits
    _add_our_settings()
    from ansible.cli import playbook

    gc.freeze()
    if line := sys.stdin.buffer.readline():
        sys.argv = ["ansible-playbook", *json.loads(line)]
        try:
            playbook.main()
        finally:
            gc.freeze()  # or Python's exit walks every object


if __name__ == "__main__":
    main()
