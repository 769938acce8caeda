/* An NVML that is compiled against NVIDIA's header, and fills its structures by their fields' names.

   /run/standin/holder has "pid MiB c" for a compute process, or "pid MiB g" for a graphics one, on the first card.
   /run/standin/cardN has "name value" lines, of which the last counts. A name that is missing is not supported, and a value
   of !15 is that error. STANDIN_CARDS names another folder for those, and then they alone say how many cards there are. */
#define NVML_NO_UNVERSIONED_FUNC_DEFS
#include <nvml.h>
#include "common.h"

#define CARD(device) ((long)(device) & 0xff)
#define INSTANCE(device) ((long)(device) >> 8)
static char text[256];

static int lookup(nvmlDevice_t device, const char *wanted) {
  char name[256], value[256];
  sprintf(name, "%s/card%ld", getenv("STANDIN_CARDS") ?: "/run/standin", CARD(device));
  FILE *file = fopen(name, "r");
  for (strcpy(text, "!3"); file && fscanf(file, "%255s %255s", name, value) == 2;)
    if (!strcmp(name, wanted)) strcpy(text, value);
  if (file) fclose(file);
  if (!strcmp(text, "hang")) sleep(600);
  return *text == '!' ? atoi(text + 1) : 0;
}
#define GET(target, name) { int code = lookup(device, name); if (code) return code; target = strtoll(text, NULL, 0); }
#define VERSION_IS(info, wanted) if (info->version != wanted) return NVML_ERROR_ARGUMENT_VERSION_MISMATCH;
#define ANSWER nvmlReturn_t

static int holder(nvmlDevice_t device, char wanted, unsigned *count, nvmlProcessInfo_v1_t *process) {
  char pid[16], amount[16], kind[2];
  FILE *file = fopen("/run/standin/holder", "r");
  *count = file && CARD(device) == 1 && fscanf(file, "%15s %15s %1s", pid, amount, kind) == 3 && (!wanted || *kind == wanted);
  if (*count) *process = (nvmlProcessInfo_v1_t){.pid = atoi(pid), .usedGpuMemory = (unsigned long long)atoi(amount) << 20};
  return 0;
}
ANSWER nvmlInit_v2(void) { MAY_FAIL return getenv("STANDIN_CARDS") || opens("/dev/nvidiactl") ? 0 : 9; }
ANSWER nvmlDeviceGetCount_v2(unsigned *count) {
  sprintf(text, "%s/card%%d", getenv("STANDIN_CARDS"));
  return *count = getenv("STANDIN_CARDS") ? count_nodes(text, 1) : count_nodes("/dev/nvidia%d", 0), 0;
}
ANSWER nvmlDeviceGetHandleByIndex_v2(unsigned index, nvmlDevice_t *device) {
  int code = lookup(*device = (nvmlDevice_t)(index + 1L), "handle");
  return code == NVML_ERROR_NOT_SUPPORTED ? 0 : code;
}
ANSWER nvmlDeviceGetPciInfo_v3(nvmlDevice_t device, nvmlPciInfo_t *pci) {
  if (!lookup(device, "address")) return strcpy(pci->busId, text), 0;
  return sprintf(pci->busId, "00000000:%02lX:00.0", CARD(device)), 0;
}
ANSWER nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory) {
  unsigned count;
  nvmlProcessInfo_v1_t process = {0, 0};
  holder(device, 0, &count, &process);
  memory->total = (lookup(device, "gigabytes") ? 16ULL : atoi(text)) << 30;
  memory->used = process.usedGpuMemory, memory->free = memory->total - memory->used;
  return 0;
}
ANSWER nvmlDeviceGetComputeRunningProcesses(nvmlDevice_t device, unsigned *count, nvmlProcessInfo_v1_t *found) { return holder(device, 'c', count, found); }
ANSWER nvmlDeviceGetGraphicsRunningProcesses(nvmlDevice_t device, unsigned *count, nvmlProcessInfo_v1_t *found) { return holder(device, 'g', count, found); }

/* Health */
static int field(nvmlDevice_t device, nvmlFieldValue_t *each) {
  memset(&each->value, 0xff, sizeof each->value); /* the bytes that a short value leaves are not cleared */
  each->valueType = NVML_VALUE_TYPE_UNSIGNED_INT;
  switch (each->fieldId) {
  case NVML_FI_DEV_GET_GPU_RECOVERY_ACTION: GET(each->value.uiVal, "recovery") return 0;
  case NVML_FI_DEV_NVLINK_LINK_COUNT: GET(each->value.uiVal, "links") return 0;
  }
  each->valueType = NVML_VALUE_TYPE_UNSIGNED_LONG_LONG;
  switch (each->fieldId) {
  case NVML_FI_DEV_NVLINK_COUNT_LINK_RECOVERY_FAILED_EVENTS: GET(each->value.ullVal, "link_failed") break;
  case NVML_FI_DEV_NVLINK_COUNT_EFFECTIVE_ERRORS: GET(each->value.ullVal, "link_effective") break;
  case NVML_FI_DEV_NVLINK_COUNT_SYMBOL_ERRORS: GET(each->value.ullVal, "link_symbol") break;
  default: return NVML_ERROR_NOT_SUPPORTED;
  }
  return each->value.ullVal *= each->scopeId == 1, 0; /* only the second link errs */
}
ANSWER nvmlDeviceGetFieldValues(nvmlDevice_t device, int count, nvmlFieldValue_t *values) {
  while (count--) values[count].nvmlReturn = field(device, &values[count]);
  return 0;
}
ANSWER nvmlDeviceGetTotalEccErrors(nvmlDevice_t device, nvmlMemoryErrorType_t kind, nvmlEccCounterType_t span, unsigned long long *count) {
  if (span != NVML_VOLATILE_ECC) return *count = 7, 0; /* errors that an earlier reset has dealt with */
  GET(*count, kind == NVML_MEMORY_ERROR_TYPE_CORRECTED ? "corrected" : "uncorrected") return 0;
}
ANSWER nvmlDeviceGetRemappedRows(nvmlDevice_t device, unsigned *corrRows, unsigned *uncRows, unsigned *isPending, unsigned *failureOccurred) {
  GET(*corrRows, "rows_corrected") GET(*uncRows, "rows") GET(*isPending, "rows_pending") GET(*failureOccurred, "rows_failed") return 0;
}
ANSWER nvmlDeviceGetRetiredPages(nvmlDevice_t device, nvmlPageRetirementCause_t cause, unsigned *count, unsigned long long *addresses) {
  unsigned room = *count;
  GET(*count, cause == NVML_PAGE_RETIREMENT_CAUSE_DOUBLE_BIT_ECC_ERROR ? "pages_double" : "pages_single")
  return *count > room ? NVML_ERROR_INSUFFICIENT_SIZE : 0;
}
ANSWER nvmlDeviceGetRetiredPagesPendingStatus(nvmlDevice_t device, nvmlEnableState_t *is) { GET(*is, "pages_pending") return 0; }
ANSWER nvmlDeviceGetSramEccErrorStatus(nvmlDevice_t device, nvmlEccSramErrorStatus_t *status) {
  VERSION_IS(status, nvmlEccSramErrorStatus_v1)
  if (geteuid() && !getenv("STANDIN_CARDS")) return NVML_ERROR_NO_PERMISSION;
  status->aggregateUncBucketOther = 1;
  GET(status->bThresholdExceeded, "sram") return 0;
}
ANSWER nvmlDeviceGetRepairStatus(nvmlDevice_t device, nvmlRepairStatus_t *status) {
  VERSION_IS(status, nvmlRepairStatus_v1)
  GET(status->bChannelRepairPending, "repair_channel") GET(status->bTpcRepairPending, "repair_tpc") return 0;
}
ANSWER nvmlDeviceGetCurrentClocksEventReasons(nvmlDevice_t device, unsigned long long *reasons) { GET(*reasons, "throttle") return 0; }
ANSWER nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t sensor, unsigned *degrees) { GET(*degrees, "degrees") return 0; }
ANSWER nvmlDeviceGetTemperatureThreshold(nvmlDevice_t device, nvmlTemperatureThresholds_t kind, unsigned *degrees) {
  GET(*degrees, kind == NVML_TEMPERATURE_THRESHOLD_SLOWDOWN ? "slowdown" : "") return 0;
}
ANSWER nvmlDeviceGetMarginTemperature(nvmlDevice_t device, nvmlMarginTemperature_t *margin) {
  VERSION_IS(margin, nvmlMarginTemperature_v1)
  GET(margin->marginTemperature, "margin") return 0;
}
ANSWER nvmlDeviceGetPcieReplayCounter(nvmlDevice_t device, unsigned *count) { GET(*count, "replays") return 0; }
ANSWER nvmlDeviceGetGpuFabricInfoV(nvmlDevice_t device, nvmlGpuFabricInfoV_t *any) {
  nvmlGpuFabricInfo_v2_t *info = (void *)any;
  VERSION_IS(info, nvmlGpuFabricInfo_v2)
  GET(info->state, "fabric") GET(info->status, "fabric_status") GET(info->healthMask, "fabric_health") return 0;
}
ANSWER nvmlDeviceGetNvLinkState(nvmlDevice_t device, unsigned link, nvmlEnableState_t *is) {
  unsigned links, down;
  GET(links, "links") GET(down, "links_down")
  return *is = link + down < links, link < links ? 0 : NVML_ERROR_INVALID_ARGUMENT;
}
ANSWER nvmlDeviceGetNvLinkErrorCounter(nvmlDevice_t device, unsigned link, nvmlNvLinkErrorCounter_t kind, unsigned long long *count) {
  const char *names[] = {[NVML_NVLINK_ERROR_DL_REPLAY] = "link_replay", [NVML_NVLINK_ERROR_DL_RECOVERY] = "link_recovery",
    [NVML_NVLINK_ERROR_DL_CRC_FLIT] = "link_flit", [NVML_NVLINK_ERROR_DL_CRC_DATA] = "link_data", [NVML_NVLINK_ERROR_DL_ECC_DATA] = "link_ecc"};
  GET(*count, names[kind]) return *count *= link == 1, 0;
}

/* Settings, which the stand-in nvidia-smi changes */
ANSWER nvmlDeviceGetMinorNumber(nvmlDevice_t device, unsigned *minor) { GET(*minor, "minor") return 0; }
ANSWER nvmlDeviceGetPowerManagementLimit(nvmlDevice_t device, unsigned *milli) { GET(*milli, "watts") return *milli *= 1000, 0; }
ANSWER nvmlDeviceGetPowerManagementDefaultLimit(nvmlDevice_t device, unsigned *milli) { GET(*milli, "most_watts") return *milli *= 1000, 0; }
ANSWER nvmlDeviceGetPowerManagementLimitConstraints(nvmlDevice_t device, unsigned *least, unsigned *most) {
  GET(*least, "least_watts") GET(*most, "most_watts") return *least *= 1000, *most *= 1000, 0;
}
ANSWER nvmlDeviceGetComputeMode(nvmlDevice_t device, nvmlComputeMode_t *mode) { GET(*mode, "mode") return 0; }
ANSWER nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t kind, unsigned *clock) { GET(*clock, "clock") return 0; }
ANSWER nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t kind, unsigned *clock) { GET(*clock, "most_clock") return 0; }
ANSWER nvmlDeviceGetSupportedMemoryClocks(nvmlDevice_t device, unsigned *count, unsigned *clocks) { return *count = 1, *clocks = 1215, 0; }
ANSWER nvmlDeviceGetSupportedGraphicsClocks(nvmlDevice_t device, unsigned memory, unsigned *count, unsigned *clocks) {
  GET(clocks[0], "most_clock") GET(clocks[1], "least_clock") return *count = 2, 0;
}
ANSWER nvmlDeviceGetMigMode(nvmlDevice_t device, unsigned *now, unsigned *next) { GET(*now, "mig") GET(*next, "next_mig") return 0; }
ANSWER nvmlDeviceGetMaxMigDeviceCount(nvmlDevice_t device, unsigned *count) { return *count = 7, 0; }
static char *instance(nvmlDevice_t device, int index) {
  char *name = lookup(device, "instances") ? NULL : strtok(text, ",");
  while (name && index--) name = strtok(NULL, ",");
  return name;
}
ANSWER nvmlDeviceGetMigDeviceHandleByIndex(nvmlDevice_t device, unsigned index, nvmlDevice_t *part) {
  return *part = (nvmlDevice_t)(CARD(device) | (index + 1L) << 8), instance(device, index) ? 0 : NVML_ERROR_NOT_FOUND;
}
ANSWER nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned room) {
  if (!INSTANCE(device)) return NVML_ERROR_NOT_SUPPORTED;
  return sprintf(name, "NVIDIA A100-SXM4-40GB MIG %s", instance(device, INSTANCE(device) - 1)), 0;
}
ANSWER nvmlDeviceGetGpuInstanceProfileInfoV(nvmlDevice_t device, unsigned profile, nvmlGpuInstanceProfileInfo_v2_t *info) {
  const char *names[] = {"1g.5gb", "2g.10gb", "3g.20gb", "4g.20gb", "7g.40gb"};
  unsigned most[] = {7, 3, 2, 1, 1}, is_on;
  VERSION_IS(info, nvmlGpuInstanceProfileInfo_v2)
  GET(is_on, "mig")
  if (!is_on || profile > NVML_GPU_INSTANCE_PROFILE_7_SLICE) return NVML_ERROR_NOT_SUPPORTED;
  return info->instanceCount = most[profile], sprintf(info->name, "MIG %s", names[profile]), 0;
}
