"""Users and groups as NSS sees them, so that directory accounts count."""

import glob
import grp
import os
import pwd
from typing import Any, Dict, Iterable, List, NamedTuple, Optional

_NOBODY = 65534


class Account(NamedTuple):
    name: str
    uid: int
    gid: int
    groups: List[int]  # looked up ahead, since NSS is not safe after a fork

    def become(self) -> None:
        os.setgroups(self.groups)
        os.setgid(self.gid)
        os.setuid(self.uid)


def find_user(name: str) -> Optional[Account]:
    try:
        user = pwd.getpwnam(name)
    except KeyError:
        return None
    return Account(user.pw_name, user.pw_uid, user.pw_gid, os.getgrouplist(name, user.pw_gid))


def by_number(uid: int, gid: int) -> Account:
    """A file's owner, who may be no user any more."""
    return find_user(name_of(uid)) or Account(str(uid), uid, gid or _NOBODY, [])


def stand_in(groups: List[int]) -> Account:
    """Does what root must not, where no one account is the owner."""
    return Account("nobody", _NOBODY, groups[-1] if groups else _NOBODY, groups)


def with_gpu_groups(account: Account) -> Account:
    nodes = (
        glob.glob("/dev/kfd") + glob.glob("/dev/dri/render*") + glob.glob("/dev/nvidiactl") + glob.glob("/dev/nvmap")
    )
    return account._replace(groups=account.groups + [gid for gid in {os.stat(node).st_gid for node in nodes} if gid])


def name_of(uid: int) -> str:
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return str(uid)


def collect(users: Iterable[str], groups: Iterable[str], passwd: str) -> Dict[str, Any]:
    local = {line.split(":")[0] for line in passwd.splitlines()}
    return {
        "users": {name: _user(name, name in local) for name in users},
        "groups": {name: _group(name) for name in groups},
    }


def _user(name: str, local: bool) -> Optional[Dict[str, Any]]:
    user = find_user(name)
    if user is None:
        return None
    return {"uid": user.uid, "gid": user.gid, "gids": user.groups, "local": local}


def _group(name: str) -> Optional[Dict[str, Any]]:
    try:
        group = grp.getgrnam(name)
    except KeyError:
        return None
    return {"gid": group.gr_gid, "members": group.gr_mem}
