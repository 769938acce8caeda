"""The values that the loaded modules have for the options that gpuprov sets."""

import os
import re
from typing import TYPE_CHECKING

from . import layout
from .readers import Context

if TYPE_CHECKING:
    from .shapes import OptionsFound


def read(context: Context) -> "OptionsFound":
    tree, loaded = context.tree, {}
    for module, name in re.findall(r"^options ([\w-]+) (\w+)=", tree.files.get(layout.MODULE_OPTIONS, ""), re.M):
        if module == "nvidia":  # which shows them only here, and without their prefix
            params = tree.text("/proc/driver/nvidia/params")
            value = "".join(re.findall(r"^%s: (.*)" % name.replace("NVreg_", "", 1), params, re.M)[:1])
        else:
            path = "/sys/module/%s/parameters/%s" % (module.replace("-", "_"), name)
            value = tree.text(path) if os.access(tree.root + path, os.R_OK) else ""
        if value:
            loaded[module + "." + name] = value.strip().strip('"')
    memory = re.findall(r"^MemTotal: *(\d+) kB", tree.text("/proc/meminfo"), re.M)
    is_new = os.path.exists(tree.root + layout.OPTIONS_MARK)
    return {"loaded": loaded, "is_new": is_new, "memory": int(memory[0]) << 10 if memory else 0}
