#!/usr/bin/python
DOCUMENTATION = """
module: reset
short_description: Reset idle cards, with the driver's services stopped meanwhile
description: Internal to the roles of gpuprov.stack; its options may change in any release.
author: The gpuprov project
options:
  job: {description: The cards that the plan names., type: list, elements: dict, required: true}
"""
# plugins/action/change.py sends the job to gpuprov/change/entry.py.
