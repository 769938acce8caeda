"""What each vendor and its toolkit are called."""

BY_PCI_ID = {"10de": "nvidia", "1002": "amd"}
VENDOR_NAMES = {"nvidia": "NVIDIA", "amd": "AMD"}
TOOLKIT_NAMES = {"nvidia": "CUDA", "amd": "ROCm"}
