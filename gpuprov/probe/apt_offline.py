"""Makes apt see a bundle's packages and nothing else, with none of the host's own sources or indexes touched."""

import os
from typing import TYPE_CHECKING, List

if TYPE_CHECKING:
    from .shapes import AptIndex


def lay_out(folder: str, indexes: List["AptIndex"]) -> List[str]:
    """Gives apt's settings. Each index seems to have come from its server, so that pins hold; none is ever fetched.

    Signatures were checked when the bundle was made, and would have expired since. The manifest vouches for it now.
    """
    for name in ("lists/partial", "nothing"):
        os.makedirs(os.path.join(folder, name))
    texts, refusals = {"sources.list": ""}, []
    for number, index in enumerate(indexes):
        host = index["host"] if index["host"].replace(".", "").replace("-", "").isalnum() else "bundle.invalid"
        refusals.append('Acquire::http::Proxy::%s "bundle://nowhere";' % host)  # a download fails at once
        texts["sources.list"] += "deb [trusted=yes] http://%s/bundle%d ./\n" % (host, number)
        texts["lists/%s_bundle%d_._Release" % (host, number)] = index["release"] + "Description: a bundle\n"
        texts["lists/%s_bundle%d_._Packages" % (host, number)] = index["packages"]
    for name, text in texts.items():
        with open(os.path.join(folder, name), "w", encoding="utf-8") as file:
            file.write(text)
    places = {"Dir::Etc::sourcelist": "sources.list", "Dir::Etc::sourceparts": "nothing", "Dir::State::lists": "lists"}
    lines = ['%s "%s/%s";' % (name, folder, path) for name, path in places.items()]
    lines += ['Dir::Cache::%s "";' % name for name in ("pkgcache", "srcpkgcache")]
    return lines + refusals + ['APT::Default-Release "";']
