"""How a child process reports. It does without `re`, and so without `json`: those cost more than its work."""

import sys
import time
from _json import encode_basestring_ascii

from .layout import REPLY


def reply(**event: object) -> None:
    sys.stdout.write("\n%s%s\n" % (REPLY, as_json(dict(event, at=time.monotonic()))))
    sys.stdout.flush()


def as_json(value: object) -> str:
    if isinstance(value, dict):
        return "{%s}" % ", ".join("%s: %s" % (as_json(key), as_json(each)) for key, each in value.items())
    if isinstance(value, list):
        return "[%s]" % ", ".join(map(as_json, value))
    if isinstance(value, str):
        return encode_basestring_ascii(value)
    return "null" if value is None else repr(value).lower()
