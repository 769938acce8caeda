#!/usr/bin/python
DOCUMENTATION = """
module: restore
short_description: Put files back as they were
description: Internal to the roles of gpuprov.stack; its options may change in any release.
author: The gpuprov project
options:
  files: {description: The files with their copies., type: list, elements: dict, required: true}
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.gpuprov.change import backups, running


def main():
    module = AnsibleModule({"files": {"type": "list", "elements": "dict", "required": True}})
    running.answer(module, running.attempt(lambda: backups.restore(module.params["files"])))


if __name__ == "__main__":
    main()
