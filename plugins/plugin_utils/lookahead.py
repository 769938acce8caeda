"""Which of gpuprov's roles a play is about to run, so that they can be planned as one."""

import itertools

from ansible.errors import AnsibleError
from ansible.playbook.block import Block
from ansible.playbook.task import Task

_OURS = "gpuprov.stack."
_APART = ("gpu_access", "gpu_settings", "containers", "monitor")


def chosen_by_tags(task, names, task_vars):
    """In our playbooks, where each role has its name for a tag."""

    def runs(name):
        sibling = Task(block=task._parent)
        sibling.tags = [name]
        return _has_its_tags(sibling, task_vars)

    return list(filter(runs, names))


def following(task, templar, task_vars):
    """The unbroken run of ours under `roles:` that comes next, as other tasks may change the host in between.

    Gives each one's name, and whether it can be planned with this task's variables.
    """
    role, play = task._role, task.get_play()
    if role is None or role.from_include:
        return []
    listed = [each for each in play.roles if not each.from_include]
    found = []
    for each in list(itertools.dropwhile(lambda each: each._uuid != role._uuid, listed))[1:]:
        its_task = Task(block=Block(play=play, role=each), role=each)
        if not _has_its_tags(its_task, task_vars):
            continue
        if _OURS not in each.get_name() or its_task.check_mode != task.check_mode:
            break
        runs = will_hold(its_task, templar, {**task_vars, **_own_variables(each)})
        if runs is None:
            break
        if runs:
            found.append((each.get_name().rpartition(".")[2], _is_alike(role, each)))
    return found


def will_hold(task, templar, variables):
    """Whether its `when` will be true. None if that is open, since it turns on our facts, which are about to change."""
    if not task.when:
        return True
    if any("gpuprov" in str(condition).replace("gpuprov_", "") for condition in task.when):
        return None
    # A variable may stand in between.
    other_facts = {**variables, "ansible_facts": {**variables.get("ansible_facts", {}), "gpuprov": {}}}
    try:
        answers = {_holds(task, templar, each) for each in (variables, other_facts)}
    except AnsibleError:
        return None
    return answers.pop() if len(answers) == 1 else None


def _holds(task, templar, variables):
    templar = templar.copy_with_new_env(available_variables=variables)
    if hasattr(templar, "evaluate_conditional"):  # from ansible-core 2.19
        return all(map(templar.evaluate_conditional, task.when))
    return task.evaluate_conditional(templar, variables)


def _is_alike(role, later):
    """A driver, a toolkit and wheels must be able to move together, whichever of them has variables of its own."""
    ours, theirs = _own_variables(role), _own_variables(later)
    is_particular = any(name.startswith("gpuprov_") for name in theirs) and later.get_name().endswith(_APART)
    return ours.get("gpuprov_state") == theirs.get("gpuprov_state") and not is_particular


def _own_variables(role):
    return {**role.vars, **role.get_role_params()}


def _has_its_tags(task, task_vars):
    return task.evaluate_tags(set(task_vars["ansible_run_tags"]), set(task_vars["ansible_skip_tags"]), task_vars)
