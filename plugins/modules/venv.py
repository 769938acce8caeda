#!/usr/bin/python
DOCUMENTATION = """
module: venv
short_description: Install frameworks in a venv, or take them back
description: Internal to the roles of gpuprov.stack; its options may change in any release.
author: The gpuprov project
options:
  job: {description: The work that the plan calls for., type: dict, required: true}
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.gpuprov.change import running
from ..module_utils.gpuprov.change.venv import job


def main():
    module = AnsibleModule({"job": {"type": "dict", "required": True}})
    running.answer(module, running.detached(lambda: job.apply(module.params["job"])))


if __name__ == "__main__":
    main()
