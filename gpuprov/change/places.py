"""Where a change keeps its records. Someone who is not root has them in their home, and changes only venvs."""

import os

from ..probe import layout

IS_ROOT = os.geteuid() == 0
STATE = layout.STATE if IS_ROOT else layout.own_state()
LOCKS = layout.LOCKS if IS_ROOT else STATE
RECEIPT = STATE + "/receipt.json"
BACKUPS = STATE + "/backup"
HISTORY = layout.HISTORY if IS_ROOT else layout.own_history()
CACHES = STATE + "/cache"
WHEELS = CACHES + "/bundle"  # for the job in hand
RUN_LOCK = LOCKS + "/run"
PROGRESS = LOCKS + "/progress"
