---
# `meaning` is a log finding's summary and `fix` its advice, unless the signature or check has its own.
causes:
  - id: gpu-memory-held
    meaning: The GPU's memory was already taken when this job started its libraries.
    fix: >-
      End the process that holds it (another job, a notebook kernel, a browser with hardware acceleration), or pick a
      free GPU. If a second framework in the job takes it all, set TF_FORCE_GPU_ALLOW_GROWTH=true or
      XLA_PYTHON_CLIENT_PREALLOCATE=false.
    confirm: gpuprov check --no-compute
  - id: out-of-memory
    meaning: The job itself needs more GPU memory than the card has.
    fix: Lower the batch size, context length or precision, or spread the model over more GPUs.
    confirm: gpuprov check --no-compute
  - id: driver-not-loaded
    meaning: The GPU's kernel driver is not installed or not loaded.
    fix: Run `gpuprov repair`, or `gpuprov apply` on a host that has no driver yet.
    confirm: gpuprov check
  - id: driver-library-mismatch
    meaning: The driver's libraries and the loaded kernel module have different versions.
    fix: >-
      After a driver upgrade, reboot or run `gpuprov repair`. Otherwise take the stray libcuda (often cuda-compat) off
      the loader's path.
    confirm: cat /proc/driver/nvidia/version; ldconfig -p | grep libcuda
  - id: driver-too-old
    meaning: The program was built for a newer CUDA or ROCm than the driver runs.
    fix: Run `gpuprov apply --upgrade`, or use a build for the older release.
    confirm: gpuprov plan --upgrade
  - id: wrong-driver-for-card
    meaning: The driver's branch or kind of module does not support this card.
    fix: Run `gpuprov plan`, which names the driver that fits. A slice of a card (vGPU) needs its provider's guest driver.
    confirm: sudo dmesg | grep NVRM
  - id: nouveau-loaded
    meaning: The nouveau driver holds the card, so NVIDIA's cannot.
    fix: Run `gpuprov repair --reboot`, which blacklists nouveau and rebuilds the initramfs.
    confirm: ls -d /sys/module/nouveau
  - id: secure-boot
    meaning: Secure Boot rejects the module, which is unsigned or signed with a key that is not enrolled.
    fix: Run `gpuprov repair`, reboot, and enrol the key at the console; or use Ubuntu's signed modules.
    confirm: mokutil --sb-state
  - id: kernel-headers-missing
    meaning: The headers for the kernel are missing, so the module cannot be built.
    fix: Run `gpuprov repair`, which installs them and the meta-package that follows kernel updates.
    confirm: ls /lib/modules/$(uname -r)/build/Makefile
  - id: dkms-build-failed
    meaning: The kernel module did not compile.
    fix: Use a driver that supports this kernel (`gpuprov plan --source vendor --upgrade`), or boot an older kernel.
    confirm: grep -m3 'error:' /var/lib/dkms/*/*/build/make.log
  - id: device-permission
    meaning: The user may not open the GPU's device nodes.
    fix: >-
      Run `gpuprov apply --user NAME` and log in again. For a container, add --group-add with the numbers of the host's
      video and render groups.
    confirm: id; ls -l /dev/kfd /dev/dri /dev/nvidia*
  - id: container-gpu-missing
    meaning: The container was not given the GPU, or has lost it.
    fix: Run `gpuprov apply --containers` on the host, and start the container with the line that it prints.
    confirm: gpuprov check --container NAME
  - id: jit-compiler-missing
    meaning: The compiler that builds GPU code at run time cannot be found.
    fix: >-
      Run `gpuprov repair`. In a container, let the NVIDIA runtime mount libnvidia-ptxjitcompiler; on Jetson it must be
      listed in the runtime's csv files.
    confirm: ldconfig -p | grep -E 'ptxjitcompiler|hiprtc'
  - id: library-missing
    meaning: A GPU library is not installed, or the loader cannot find it.
    fix: Install the release that the program was built for (`gpuprov apply --toolkit X.Y`, or `--framework NAME`).
    confirm: gpuprov check --env PATH
  - id: library-conflict
    meaning: The wrong copy of a GPU library is loaded first.
    fix: Unset LD_LIBRARY_PATH, or remove the stray copy, so that one release of each library is found.
    confirm: gpuprov check --env PATH
  - id: arch-unsupported
    meaning: This build has no code for the card's architecture.
    fix: Use a build that has; `gpuprov plan --framework NAME` picks one for the card.
    confirm: gpuprov check --env PATH
  - id: cpu-only-wheel
    meaning: The installed framework is a build without support for this GPU.
    fix: Run `gpuprov apply --framework NAME --venv PATH`, which replaces it with the GPU build.
    confirm: gpuprov check --env PATH
  - id: wheel-unavailable
    meaning: The index has no such GPU wheel for this Python and platform.
    fix: Run `gpuprov plan --framework NAME`, which names a version, an index and a Python that fit.
    confirm: python --version; python -m pip debug --verbose
  - id: device-selection
    meaning: The job asked for a GPU that it cannot see.
    fix: >-
      List only GPUs that exist in CUDA_VISIBLE_DEVICES or HIP_VISIBLE_DEVICES, number them from 0 inside the job, and
      start no more workers than GPUs. Nothing needs reinstalling.
    confirm: gpuprov run -- COMMAND
  - id: peer-access
    meaning: Copies from one GPU to another fail.
    fix: Try NCCL_P2P_DISABLE=1. If that helps on bare metal, turn off ACS or the IOMMU in the firmware.
    confirm: gpuprov check
  - id: shared-memory
    meaning: /dev/shm is too small.
    fix: Start the container with --shm-size=8g or --ipc=host; in Kubernetes, mount a memory emptyDir at /dev/shm.
    confirm: df -h /dev/shm
  - id: fabric-manager
    meaning: An NVSwitch host needs the fabric manager running, at the driver's exact version.
    fix: Run `gpuprov repair`, or `gpuprov apply` if it was never installed.
    confirm: systemctl status nvidia-fabricmanager
  - id: repo-key
    meaning: A repository's signing key is missing, retired or expired.
    fix: Run `gpuprov apply`, which pins the vendor's current key and clears the old entries.
    confirm: sudo apt-get update
  - id: repo-unavailable
    meaning: A repository does not exist, cannot be reached, or lacks the package.
    fix: Run `gpuprov plan`, which names dead entries; use --mirror or --proxy if the server is out of reach.
    confirm: sudo apt-get update
  - id: package-conflict
    meaning: Packages or sources of different origins or versions clash.
    fix: Keep to one source for the driver; `gpuprov plan` shows what has to go.
    confirm: sudo dpkg --audit; sudo apt-get check
  - id: pcie-atomics
    meaning: The PCIe path to the card lacks atomic operations, which ROCm needs.
    fix: Use a slot wired to the CPU. In a virtual machine, pass the GPU through as a single function, on QEMU 8.1 or later.
    confirm: sudo dmesg | grep -i 'kfd.*atomics'
  - id: hardware-fault
    meaning: The GPU has failed, hung or left the bus.
    fix: Drain the host, and reset the GPU or power-cycle it. If it recurs, check power, cooling and seating, then call the vendor.
    confirm: sudo dmesg | grep -E 'Xid|amdgpu'
  - id: device-node-missing
    meaning: A device node that the driver needs is missing.
    fix: Run `gpuprov repair`. For a container, pass the node in or use the NVIDIA runtime.
    confirm: ls -l /dev/nvidia* /dev/kfd
  - id: link-degraded
    meaning: The card's PCIe link or memory window is smaller than it could be.
    fix: Reseat the card or use another slot; enable Above 4G Decoding; give a virtual machine a PCIe root port.
    confirm: gpuprov bench
  - id: extension-build
    meaning: Compiling a GPU extension or kernel fails or is refused.
    fix: Build it in the framework's venv with --no-build-isolation, with the toolkit release that the framework was built for.
    confirm: python -m torch.utils.collect_env
  - id: extension-mismatch
    meaning: A package that is already built was made for another framework, CUDA or ROCm release than the one installed.
    fix: Install the build of it that matches the framework, or build it again against that framework.
    confirm: python -m pip check; python -m torch.utils.collect_env
  - id: cluster-network
    meaning: NCCL or RCCL fails between nodes.
    fix: Name the interface that all nodes share in NCCL_SOCKET_IFNAME, and open the firewall between them.
    confirm: ip -br address; ulimit -l
  - id: runtime-setting
    meaning: The stack is sound, but a variable or a setting of the program or scheduler keeps it from the GPU.
    fix: Change the setting that the quoted line names. Nothing needs reinstalling.
    confirm: gpuprov check
  - id: driver-firmware-bug
    meaning: A known bug of a driver, kernel or firmware release, not of the card.
    fix: Move to another release of the driver, kernel or firmware.
    confirm: uname -r; sudo dmesg | tail -40
  - id: vm-passthrough
    meaning: The hypervisor gives the card to its guest wrongly.
    fix: Pass the card through as a PCIe device to a UEFI guest, with a 64-bit memory window larger than its memory.
    confirm: sudo lspci -vv | grep -E 'VGA|3D|Region'
  - id: drift
    meaning: The host no longer matches its receipt.
    fix: Run `gpuprov repair`.
    confirm: gpuprov check
  - id: next-boot
    meaning: The GPU works now, but will not after the next boot.
    fix: Run `gpuprov repair` before rebooting.
    confirm: gpuprov check
  - id: gpu-throttled
    meaning: Heat or its power supply slows the card down.
    fix: Check its fans, the airflow and its power supply.
    confirm: gpuprov bench --burn 60
  - id: job-fault
    meaning: The driver logged a job's own bug, or an error that it dealt with. The card is fit.
    fix: Nothing on this host. If a job failed, run it again or debug it.
    confirm: sudo dmesg | grep Xid
  - id: host-tuning
    meaning: A setting of the host slows jobs that use several cards or hosts.
    fix: Change the setting that the finding names.
    confirm: gpuprov check --no-compute
  - id: disk-full
    meaning: A disk filled up during an installation.
    fix: Make room, /boot included, and run the same command again.
    confirm: df -h / /boot /var /opt
  - id: step-failed
    meaning: One of gpuprov's steps failed for a reason that it cannot name.
    fix: Read the log, mend the cause, and run the same command again.
    confirm: gpuprov plan
  - id: proof-failed
    meaning: The GPU did not compute, for a reason that gpuprov cannot name.
    fix: Look in the kernel's log, and attach the output of `gpuprov snapshot` to a bug report.
    confirm: sudo dmesg | tail
  - id: receipt
    meaning: The receipt is damaged, or comes from a newer gpuprov.
    fix: Restore it from a backup, or upgrade gpuprov.
    confirm: cat /var/lib/gpuprov/receipt.json
  - id: reboot-pending
    meaning: The driver is installed, and takes over at the next boot.
    fix: Reboot, or apply again with --reboot.
    confirm: gpuprov check
  - id: gpu-busy
    meaning: A job is using the GPU, so gpuprov left it alone.
    fix: Run again when the job has ended.
    confirm: gpuprov check --no-compute
  - id: not-computed
    meaning: A GPU was not proven, though nothing is known to be wrong with it.
    fix: Run `gpuprov check` where the card is fitted and free.
    confirm: gpuprov check
  - id: end-of-life
    meaning: The driver branch gets no more security fixes.
    fix: Run `gpuprov plan --upgrade` to see whether the cards can have a newer one.
    confirm: gpuprov plan --upgrade
  - id: update-available
    meaning: The catalog has a better stack for this host.
    fix: Run `gpuprov apply --upgrade` when it suits you.
    confirm: gpuprov plan --upgrade
  - id: misdiagnosis
    meaning: gpuprov gave the wrong cause for a fault that `selftest` had made. The host is not at fault.
    fix: Report it to gpuprov's maintainers, with the file that `selftest` wrote.
    confirm: gpuprov selftest result.json
  - id: pending
    meaning: The inventory asks for what the host lacks.
    fix: Run the role, or `gpuprov apply`, with those variables.
    confirm: gpuprov plan
  - id: recent-change
    meaning: Packages of the stack have changed, or the host has booted, since it was last known to be good.
    fix: Mend what the other findings name. `gpuprov history` lists gpuprov's own runs.
    confirm: less /var/log/apt/history.log
  - id: partial-view
    meaning: Something could not be seen, so it was not judged.
    fix: Run as root, or again when the directory answers.
    confirm: sudo gpuprov check
  - id: unknown-gpu-error
    meaning: This is an error of the GPU stack, but gpuprov does not know its cause.
    fix: Run `gpuprov check` on that host, and keep the kernel's log from the time of the failure.
    confirm: gpuprov check
  - id: worker-log
    meaning: A launcher reports that a worker failed; the reason is in the worker's own log.
    fix: Run `gpuprov explain` on that log.
    confirm: ls log/
