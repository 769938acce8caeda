#include <dlfcn.h>
#include "common.h"

int cuInit(unsigned flags) {
  char loaded[32] = "";
  FILE *file = fopen("/sys/module/nvidia/version", "r");
  MAY_FAIL
  if (!opens("/dev/nvidiactl")) return 100;
  if (file && fscanf(file, "%31s", loaded) == 1 && strcmp(loaded, VERSION)) return 803;
  if (!opens("/dev/nvidia-uvm")) return 999;
  return select_devices("CUDA_VISIBLE_DEVICES", count_nodes("/dev/nvidia%d", 0));
}
int cuDriverGetVersion(int *version) { return *version = 13000, 0; }
int cuDeviceGetCount(int *count) { return *count = visible_count, 0; }
int cuDeviceGet(int *device, int ordinal) { return *device = ordinal, 0; }
int cuDeviceGetAttribute(int *value, int attribute, int device) {
  return *value = attribute == 75 ? 8 : attribute == 20 ? fault("computeMode") : 0, 0;
}
int cuDeviceGetPCIBusId(char *text, int size, int device) { return bus_id(text, device); }
int cuDevicePrimaryCtxRetain(void **context, int device) { MAY_FAIL return *context = (void *)(device + 1L), 0; }
int cuCtxSetCurrent(void *context) { return choose((long)context - 1); }
int cuMemGetInfo_v2(size_t *free, size_t *total) { return memory(free, total); }
int cuCtxSynchronize(void) { MAY_FAIL return 0; }
int cuMemAlloc_v2(void **pointer, size_t size) { MAY_FAIL return allocate(pointer, size); }
int cuMemHostAlloc(void **pointer, size_t size, unsigned flags) { return allocate(pointer, size); }
int cuMemcpyHtoD_v2(void *to, void *from, size_t size) { return copy(to, from, size, __func__); }
int cuMemcpyDtoH_v2(void *to, void *from, size_t size) { return copy(to, from, size, __func__); }
int cuMemcpyDtoD_v2(void *to, void *from, size_t size) { return copy(to, from, size, __func__); }
int cuMemcpyPeer(void *to, void *to_context, void *from, void *from_context, size_t size) { return copy(to, from, size, __func__); }
int cuDeviceCanAccessPeer(int *can, int device, int peer) { return *can = !fault(__func__), 0; }
int cuCtxEnablePeerAccess(void *context, unsigned flags) { MAY_FAIL return 0; }
int cuCtxDisablePeerAccess(void *context) { return 0; }
int cuModuleLoadData(void **module, const char *image) {
  MAY_FAIL
  if (getenv("CUDA_CACHE_DISABLE") && !dlopen("libnvidia-ptxjitcompiler.so.1", RTLD_NOW)) return 221;
  if (!strcmp(image, "cubin")) return 209;
  if (strstr(image, ".version 99")) return 222;
  return strstr(image, ".entry prove") ? allocate(module, 1) : 218;
}
int cuLinkCreate_v2(unsigned count, int *options, void **values, void **linker) { MAY_FAIL return allocate(linker, 1); }
int cuLinkAddData_v2(void *linker, int kind, void *data, size_t size, char *name, unsigned count, int *options, void **values) { return 0; }
int cuLinkComplete(void *linker, const char **binary, size_t *size) { return *binary = "cubin", *size = 6, 0; }
int cuModuleGetFunction(void **function, void *module, const char *name) { return allocate(function, 1); }
int cuLaunchKernel(void *function, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by, unsigned bz,
                   unsigned shared, void *stream, void **parameters, void **extra) {
  return launch(bx, parameters, __func__);
}
