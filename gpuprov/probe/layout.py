"""Where gpuprov keeps things on a host."""

VENV = "/opt/gpuprov/venv"
STATE = "/var/lib/gpuprov"
RECEIPT = STATE + "/receipt.json"
BACKUPS = STATE + "/backup"
WORK_LOG = "/var/log/gpuprov-packages.log"
LOCKS = "/run/gpuprov"
CREDENTIALS = "/etc/apt/auth.conf.d/gpuprov-*.conf"
AUTHORITY = "/etc/apt/keyrings/gpuprov-ca.pem"
EVIDENCE_FORMAT = 1
ENROLMENT_PASSWORD = STATE + "/enrolment-password"
DISABLED = "#gpuprov# "  # starts a line that gpuprov commented out
