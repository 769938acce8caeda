"""The one place in the probe that picks the package manager. apt*.py hold all that is known of apt and dpkg.

Each part is imported once it is needed, since a host compiles what it imports.
"""

from typing import TYPE_CHECKING, Callable, Dict, List

from .apt_places import KEYRINGS, PRESENCE, SOURCES, TEXTS

if TYPE_CHECKING:
    from .apt_database import Database
    from .apt_network import Network
    from .apt_trial import Sandbox
    from .shapes import Happening
    from .tree import Tree

__all__ = ["KEYRINGS", "PRESENCE", "SOURCES", "TEXTS"]


def happenings(tree: "Tree", since: float, matters: Callable[[str], bool]) -> List["Happening"]:
    from . import apt_logs

    return apt_logs.happenings(tree, since, matters)


def database(tree: "Tree") -> "Database":
    from .apt_database import Database

    return Database(tree)


def sandbox(folder: str) -> "Sandbox":
    from .apt_trial import Sandbox

    return Sandbox(folder)


def environment() -> Dict[str, str]:
    """For the package manager, and for all else that changes the host."""
    from . import apt

    return apt.environment()


def disable_lines(sources: str, numbers: List[int]) -> str:
    from . import apt

    return apt.disable_lines(sources, numbers)


def network() -> "Network":
    from .apt_network import of_host

    return of_host()
