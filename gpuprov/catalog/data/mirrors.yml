---
# Every place that gpuprov fetches from. `--mirror NAME=URL` replaces the address, and other tables write {NAME}.
mirrors:
  - {id: cuda, url: "https://developer.download.nvidia.com/compute/cuda/repos", source: nvidia-guide}
  - {id: nvidia-container, url: "https://nvidia.github.io/libnvidia-container", source: nvidia-container}
  - {id: jetson, url: "https://repo.download.nvidia.com/jetson", source: jetson-packages}
  - {id: jetson-wheels, url: "https://developer.download.nvidia.com/compute/redist/jp", source: jetson-wheels}
  - {id: jetson-ai-lab, url: "https://pypi.jetson-ai-lab.io", source: jetson-wheels}
  - {id: rocm, url: "https://repo.radeon.com/rocm", source: amd-install}
  - {id: amdgpu, url: "https://repo.radeon.com/amdgpu", source: amd-drivers}
  - {id: graphics, url: "https://repo.radeon.com/graphics", source: amd-install}
  - {id: amdrocm, url: "https://stable.repo.amd.com/rocm", source: amd-sdk}
  - {id: amdrocm-7, url: "https://repo.amd.com/rocm/packages-multi-arch", source: amd-sdk}
  - {id: amd-frameworks, url: "https://rocm.frameworks.amd.com", source: amd-ai}
  - {id: pytorch, url: "https://download.pytorch.org/whl", source: pytorch}
  - {id: paddle, url: "https://www.paddlepaddle.org.cn/packages/stable", source: paddle}
  - {id: paddle-wheels, url: "https://www.paddlepaddle.org.cn/whl", source: paddle}
  - {id: jax, url: "https://storage.googleapis.com/jax-releases", source: jax}
  - {id: jax-rocm, url: "https://github.com/ROCm/jax/releases/download", source: users}
  - {id: python, url: "https://github.com/astral-sh/python-build-standalone/releases/download", source: uv}
  # Only `bundle` reads these; a host has sources of its own.
  - {id: debian, url: "http://deb.debian.org/debian", source: debian}
  - {id: debian-security, url: "http://deb.debian.org/debian-security", source: debian}
  - {id: ubuntu, url: "http://archive.ubuntu.com/ubuntu", source: ubuntu}
  - {id: ubuntu-ports, url: "http://ports.ubuntu.com/ubuntu-ports", source: ubuntu}
