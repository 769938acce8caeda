"""Users' containers, as a stand-in for Docker's command describes them."""

import json

from .commands import on

# It answers from /run/containers.json, where a container with no process has stopped.
DOCKER = """#!/usr/bin/python3
import json, sys
containers = json.load(open("/run/containers.json"))
if "--version" in sys.argv:
    print("Docker version 26.1.5")
elif "ps" in sys.argv:
    print(*[each["Id"] for each in containers if each["State"]["Pid"]])
elif "inspect" in sys.argv:
    print(json.dumps([each for each in containers if each["Id"] in sys.argv]))
else:
    sys.exit(1)
"""
GPUS_ALL = {"DeviceRequests": [{"Driver": "", "Count": -1}]}


def container(name, pid=1, env=(), user="", **settings):
    config = {"Image": "job", "Env": list(env), "User": user}
    return {"Id": name, "Name": f"/{name}", "State": {"Pid": pid}, "Config": config, "HostConfig": settings}


def give(host, *containers):
    host.write(
        {"/usr/local/bin/docker": DOCKER, "/run/docker.pid": "1", "/run/containers.json": json.dumps(containers)}
    )


def test_only_a_container_that_the_hook_gave_its_gpu_holds_back_a_change(provisioned, vendors):
    host = provisioned("nvidia")
    host.run("dpkg -P cuda-libraries-13-2")
    give(
        host,
        container("as-advised", env=["NVIDIA_VISIBLE_DEVICES=nvidia.com/gpu=all"], Runtime="nvidia"),
        container("without-gpu", Runtime="nvidia"),
        container("by-variable", env=["NVIDIA_VISIBLE_DEVICES=all"], Runtime="nvidia"),
        container("by-flag", **GPUS_ALL),
    )
    refusal = on(host, "plan", "--catalog", vendors.catalog).refusal
    assert "the running container by-variable, by-flag." in refusal


def test_consent_to_a_systemd_reload_does_not_restart_docker(provisioned, vendors):
    host = provisioned("nvidia")
    unit = "[Service]\nExecStart=/bin/sleep infinity\nExecReload=/bin/touch /run/reloaded\n"
    host.write({"/etc/systemd/system/docker.service": unit, "/etc/docker/daemon.json": "{}"})
    give(host, container("train", **GPUS_ALL))
    daemon = host.run("systemctl daemon-reload; systemctl start docker; systemctl show -p MainPID docker")
    on(host, "repair", "--catalog", vendors.catalog, "--allow", "engine-restart")
    assert host.run("systemctl show -p MainPID docker") == daemon and host.path("/run/reloaded").exists()


def test_a_stopped_container_is_judged_by_its_configuration_and_told_which_options_to_add(provisioned):
    host = provisioned("amd")
    video, render = host.run("getent group video render | cut -d: -f3").split()
    kfd, dri = {"PathOnHost": "/dev/kfd"}, {"PathOnHost": "/dev/dri"}
    give(
        host,
        container("half", 0, Devices=[dri], GroupAdd=[video]),
        container("shut-out", 0, user="1000", Devices=[kfd, dri]),
        container("sound", 0, user="1000", Devices=[kfd, dri], GroupAdd=[render]),
    )
    [finding] = on(host, "check", "--container", "half").expect("fault").findings()
    assert (finding["cause"], finding["fix"]) == (
        "container-gpu-missing",
        f"Create it again, and add to its `docker run` line: --device /dev/kfd --group-add {render}",
    )
    assert on(host, "check", "--container", "shut-out").causes() == ["device-permission"]
    sound = on(host, "check", "--container", "sound").expect("ok")
    assert sound.causes() == [] and "only its configuration" in sound.findings("info")[0]["summary"]
