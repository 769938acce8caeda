"""The proof against NVIDIA's own headers, and on the real HIP 6. Neither needs a card."""

import ctypes
import json
from ctypes import byref, c_double, c_float, c_int, c_size_t, c_uint, c_ulonglong, c_void_p

import pytest

from gpuprov.host import parse
from gpuprov.probe import native, occupancy
from gpuprov.request.request import Request
from gpuprov.selftest import faults, judging
from gpuprov.state.host import Host

from .commands import ROOT
from .lab import headers, real_calls, real_libraries
from .lab.cache import run

pytestmark = pytest.mark.slow
TARGETS = ("gfx906", "gfx90a:sramecc+:xnack-", "gfx942", "gfx1030", "gfx1100", "gfx1151", "gfx1201")


def test_every_call_and_constant_fits_nvidias_headers(tmp_path):
    calls, numbers = real_calls.record(), real_calls.constants()
    made = {name for name, _ in calls}
    print(len(made), "functions and", len(numbers), "constants")
    assert real_calls.named_in_the_source() - made == set(), "real_calls.record must reach every call"
    assert {"cuLaunchKernel", "cublasSgemm_v2", "nvmlDeviceGetGraphicsRunningProcesses"} <= made
    assert {"CUBLAS_OP_N", "CUDA_ERROR_LAUNCH_FAILED"} <= numbers.keys()
    real_calls.judge(calls, numbers, headers.everything(), tmp_path)


class _Swapped(ctypes.Structure):
    _fields_ = (("used", c_ulonglong), ("pid", c_uint))


def _named(name):
    constant = real_calls.Named()
    constant.name = name
    return constant


MISTAKES = {
    "argument 2 of cuMemAlloc_v2": ("cuMemAlloc_v2", byref(c_void_p()), 4096),
    "argument 1 of cuMemAlloc_v2": ("cuMemAlloc_v2", byref(c_int()), c_size_t(4096)),
    "argument 2 of cuMemHostAlloc": ("cuMemHostAlloc", byref(c_void_p()), c_double(1), 0),
    "argument 1 of cuDeviceGetCount": ("cuDeviceGetCount", byref(c_float())),
    "argument 2 of nvmlDeviceGetMemoryInfo": ("nvmlDeviceGetMemoryInfo", c_void_p(), (c_ulonglong * 2)()),
    "too few arguments": ("cuCtxEnablePeerAccess", c_void_p()),
    "implicit declaration": ("cuMemAlloc", byref(c_void_p()), c_size_t(4096)),
    "enum conversion when passing": ("cuDeviceGetAttribute", byref(c_int()), 75, 0),
    "implicit conversion from": ("cuDeviceGetAttribute", byref(c_int()), _named("CU_JIT_TARGET"), 0),
    "layout in": ("nvmlDeviceGetComputeRunningProcesses", c_void_p(), byref(c_uint()), (_Swapped * 2)()),
}


@pytest.mark.parametrize("complaint", MISTAKES)
def test_the_headers_catch_a_mistake_that_is_put_in(tmp_path, complaint):
    name, *arguments = MISTAKES[complaint]
    calls = [(name, tuple(map(real_calls.describe, arguments)))]
    with pytest.raises(RuntimeError, match=f"(error: .*|failed:\n){complaint}"):
        real_calls.judge(calls, {}, headers.everything(), tmp_path)


def test_the_headers_catch_a_wrong_number(tmp_path):
    with pytest.raises(RuntimeError, match=r"assertion failed: .CUBLAS_OP_N"):
        real_calls.judge([], {"CUBLAS_OP_N": 1}, headers.everything(), tmp_path)


def test_the_survey_reads_the_fields_that_it_means(tmp_path, monkeypatch):
    source, built = ROOT / "tests/lab/real_nvml.c", tmp_path / "nvml.so"
    run("gcc", "-shared", "-fPIC", "-isystem", headers.everything(), source, "-o", built)
    monkeypatch.setattr(ctypes, "CDLL", lambda name, load=ctypes.CDLL: load(str(built)))
    [found] = occupancy.nvidia()
    assert [found[key] for key in ("address", "device", "total", "free")] == ["0000:3b:00.0", "2330", 80, 50]
    assert [(each["pid"], each["used"]) for each in found["holders"]] == [(7, 30), (8, 0)]


def with_hip(folder, script, card=False):
    """The value of `answer` once the script has run."""
    script += "\nimport json, os; print(json.dumps(answer), flush=True); os._exit(0)"  # as the proof leaves
    done = real_libraries.with_hip_6(folder, ["/usr/bin/python3", "-B", "-c", script], card)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def probed(folder, *requests, card=True):
    script = f"from gpuprov.probe import entry; answer = [entry.answer(each) for each in {requests!r}]"
    return with_hip(folder, script, card)


def test_real_hip_finds_no_card_and_compiles_the_kernel_for_each_family(tmp_path):
    script = f"""
from gpuprov.probe import hip, proof
codes = [hip.Hip().code_object(target.encode()).raw.decode("latin-1") for target in {TARGETS}]
answer = proof.prove({{"vendor": "amd"}}, None, {{}}, 60)["events"], codes"""
    (*_, failure, last), codes = with_hip(tmp_path, script)
    assert (failure["failed"], failure["detail"]) == (100, "hipInit") and "libamdhip64.so.6" in last["libraries"][0]
    for target, code in zip(TARGETS, codes, strict=True):
        assert code.startswith("\x7fELF") and "prove.kd" in code and f"amdhsa--{target}" in code


def test_real_hip_takes_the_proof_to_its_last_step_and_kernels_that_do_nothing_fail_it(tmp_path):
    [found] = probed(tmp_path, {"compute": True})
    [gpu] = parse.snapshot(found).proofs["amd"].gpus
    assert (gpu.address, gpu.failure.step, gpu.failure.code) == ("0000:01:00.0", "compare", native.WRONG_ANSWER)


def test_real_hip_takes_the_calls_of_bench(tmp_path):
    script = """
from gpuprov.probe import compute, hip
runtime, answer = hip.Hip(), {}
compute.reply = lambda **event: answer.update(event)
runtime.start(), runtime.use(0), compute._bench(runtime, 0, {"root": "", "toolkit": None})
answer["target"] = runtime.target(0).decode()"""
    answer = with_hip(tmp_path, script, card=True)
    assert answer["target"].startswith("gfx90a:") and set(answer["speeds"]) == {"link_gb_s", "memory_gb_s"}


def test_each_of_selftests_faults_gets_its_cause_from_real_hip(tmp_path):
    def as_if_it_computed(found):
        """This card's kernels do nothing, so a run that came as far as the comparison counts as right."""
        for event in found["proofs"]["amd"]["events"]:
            if event.get("failed") == native.WRONG_ANSWER:
                del event["failed"]
                event["passed"] = True
        return found

    asked, [found] = Request(), map(as_if_it_computed, probed(tmp_path, {"compute": True}))
    made = faults.of(Host.as_found(parse.snapshot(found), asked), "amd")
    requests = [{"compute": True, "fault": fault.request({})} for fault in made]
    # As where the first card is busy, and the faults run on another.
    made.append(next(fault for fault in made if fault.name == "hip-visible-twice"))
    requests.append({"compute": True, "fault": made[-1].request({}), "ignore": ["0000:01:00.0"]})
    answers = probed(tmp_path, *requests)
    runs = [
        {"name": fault.name, "vendor": "amd", "evidence": as_if_it_computed(answer)}
        for fault, answer in zip(made, answers, strict=True)
    ]
    rows = judging.judged(found | {"selftest": {"ignore_gpus": [], "runs": runs}}, asked)["selftest"]
    assert len(rows) == 2 + len(made) and [row for row in rows if row["result"] != "ok"] == []
