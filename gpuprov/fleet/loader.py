"""Ansible's reader of YAML files, with limits. Inventories, group_vars and host_vars all pass through it."""

from __future__ import annotations

from typing import Any

from ansible.errors import AnsibleError
from ansible.parsing.dataloader import DataLoader

from ..errors import Refusal
from ..textfiles import MAX_BYTES, check_yaml

MAX_NESTING = 100  # an inventory holds other roles' data too


class LimitedLoader(DataLoader):  # type: ignore[misc]
    refusal: Refusal | None = None  # kept here, since Ansible swallows a plugin's error and tries the next plugin

    def load(self, data: str | bytes, file_name: str | None = None, *more: Any, **options: Any) -> Any:
        text = data.decode("utf-8", "replace") if isinstance(data, bytes) else data
        where = file_name or "the inventory"
        try:
            if len(text) > MAX_BYTES:
                raise Refusal(f"{where} is larger than the limit of {MAX_BYTES >> 20} MiB.")
            check_yaml(text.encode("utf-8", "replace").decode(), where, MAX_NESTING)
        except Refusal as refusal:
            self.refusal = refusal
            raise AnsibleError(refusal.message) from None
        return super().load(data, file_name, *more, **options)
