---
# NVIDIA's first action for each, from its catalogue as leptonai/gpud has it. `job` is the job's own fault,
# and `handled` one that the card has dealt with.
# 144 to 150 and the SXids say in their lines whether they are fatal, and 154 names the action itself.
xids:
  - {id: 13, action: job, means: an exception in a program}
  - {id: 31, action: job, means: a program's bad memory access}
  - {id: 32, action: job, means: a bad command stream}
  - {id: 43, action: job, means: that it stopped a program}
  - {id: 45, action: job, means: that it cleaned up after a program}
  - {id: 46, action: reset, means: that it stopped working}
  - {id: 48, action: reset, means: a double-bit ECC error}
  - {id: 54, action: replace, means: missing auxiliary power, fix: Power the host off and check the card's power cables.}
  - {id: 62, action: reset, means: a halted microcontroller}
  - {id: 63, action: handled, means: that it recorded a memory row to remap}
  - {id: 64, action: reset, means: a failed memory remap}
  - {id: 74, action: reset, means: an NVLink error}
  - {id: 78, action: none, means: that it could not start a vGPU, fix: Update the hypervisor's and the guest's driver.}
  - {id: 79, action: reboot, means: that it fell off the bus}
  - {id: 92, action: handled, means: many corrected memory errors}
  - {id: 94, action: job, means: a memory error that it kept to one program}
  - {id: 95, action: reset, means: an uncontained memory error}
  - {id: 109, action: reset, means: a context switch that timed out}
  - {id: 110, action: reset, means: a security fault}
  - {id: 119, action: reset, means: a GSP timeout}
  - {id: 120, action: reset, means: a GSP error}
  - {id: 121, action: handled, means: a corrected error of its link to the processor}
  - {id: 136, action: reset, means: a link that failed to train}
  - {id: 140, action: reset, means: an unrecovered ECC error}
  - {id: 143, action: reset, means: an initialisation error}
  - {id: 151, action: reboot, means: a failed key rotation}
  - {id: 155, action: reset, means: an NVLink error}
  - {id: 156, action: reset, means: that it retired a part of itself}
  - {id: 158, action: reset, means: a fatal timeout}
