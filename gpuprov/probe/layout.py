"""Where gpuprov keeps things on a host."""

import os

VENV = "/opt/gpuprov/venv"
STATE = "/var/lib/gpuprov"
RECEIPT = STATE + "/receipt.json"
BACKUPS = STATE + "/backup"
READINGS = STATE + "/readings.json"  # the monitor's
WORK_LOG = "/var/log/gpuprov-packages.log"
HISTORY = "/var/log/gpuprov-history.jsonl"  # apart from STATE, which `remove` takes away
LOCKS = "/run/gpuprov"
RUN_LOCK = LOCKS + "/run"
RESET_MARK = LOCKS + "/reset-"  # then a card's address; it holds the time of the kernel's last line before that
OPTIONS_MARK = LOCKS + "/new-options"  # the module's options have changed since the boot
MODULE_OPTIONS = "/etc/modprobe.d/gpuprov-settings.conf"
SETTINGS_UNIT = "gpuprov-settings.service"
CREDENTIALS = "/etc/apt/auth.conf.d/gpuprov-*.conf"
AUTHORITY = "/etc/apt/keyrings/gpuprov-ca.pem"
EVIDENCE_FORMAT = 1
ENROLMENT_PASSWORD = STATE + "/enrolment-password"
DISABLED = "#gpuprov# "  # starts a line that gpuprov commented out
DOCKER_SETTINGS = "/etc/docker/daemon.json"
PROGRAM = "/usr/local/bin/gpuprov.pyz"
REPLY = "gpuprov-reply "  # starts each line of an answer; login scripts and GPU libraries print to the same stream
DAMAGED = "damaged"  # in evidence, in place of the program's digest
# Within a venv.
VENV_STATE = ".gpuprov"
VENV_JOURNAL = VENV_STATE + "/work/journal.json"
VENV_MARKER = ".gpuprov.json"
VENV_OLD_LOCK = ".gpuprov-lock"  # 0.1.0 made it before anything else, and never deleted it
VENV_VARIABLES = "gpuprov-env.pth"  # in site-packages
# Whoever can write these controls a change to the venv.
VENV_VITALS = ("bin/python", "pyvenv.cfg", "lib/python3*/site-packages", VENV_STATE)
# A line of VENV_VARIABLES. The loader reads LD_LIBRARY_PATH only as a process starts, so Python starts again with it.
VENV_LIBRARIES = (
    "import os, sys; folders = '%s'; path = os.environ.get('LD_LIBRARY_PATH', ''); pid = str(os.getpid()); "
    "path.startswith(folders) or os.environ.get('GPUPROV_RESTARTED') == pid "
    "or os.path.realpath('/proc/self/exe') != os.path.realpath(sys.executable) "
    "or os.execve(sys.executable, [sys.executable] + open('/proc/self/cmdline', 'rb').read().split(bytes(1))[1:-1], "
    "dict(os.environ, LD_LIBRARY_PATH=(folders + ':' + path).rstrip(':'), GPUPROV_RESTARTED=pid))\n"
)


def own_state() -> str:
    """In place of STATE and LOCKS, for someone who is not root. Many hosts may share their home."""
    return "%s/.local/state/gpuprov-%s" % (os.path.expanduser("~").rstrip("/"), os.uname().nodename)


def own_history() -> str:
    return own_state() + "-history.jsonl"
