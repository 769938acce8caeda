from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path

from ...api import bundling
from ...api.call import Call
from ...diagnose.findings import size
from ...report.shapes import document
from .. import calling, output, render
from ..output import Screen


def run(arguments: Namespace) -> int:
    call, folder = Call.of(calling.keywords(arguments)), Path(arguments.folder).absolute()
    with Screen(sys.stderr).progress() as say:
        made = bundling.make(
            call, folder, arguments.keyring or (), not arguments.no_controller, lambda text: say("bundle", text)
        )
    files = made.bundle.manifest["files"] if made.bundle else []
    total, digest = sum(each["size"] for each in files), made.bundle.digest if made.bundle else ""
    if arguments.json:
        summary = {
            "folder": str(folder),
            "digest": digest,
            "files": len(files),
            "bytes": total,
            "fetched_bytes": made.fetched_bytes,
        }
        output.print_json({"hosts": list(map(document, made.reports)), "bundle": summary if made.bundle else None})
    else:
        render.outcomes(Screen(sys.stdout), made.reports)
    if made.bundle and not arguments.json:
        said = f"{folder} holds {len(files)} files, {size(total)}; {size(made.fetched_bytes)} was fetched now."
        print(f"\n{output.printable(said)}\nThe digest of its manifest, for --bundle-digest: {digest}")
    return output.exit_status(each["status"] for each in made.reports)
