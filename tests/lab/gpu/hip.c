#include "common.h"

int hipInit(unsigned flags) {
  MAY_FAIL
  if (!opens("/dev/kfd") || !opens("/dev/dri/renderD128")) return 101;
  const char *variable = getenv("ROCR_VISIBLE_DEVICES") ? "ROCR_VISIBLE_DEVICES" : "HIP_VISIBLE_DEVICES";
  select_devices(variable, count_nodes("/dev/dri/renderD%d", 128));
  return visible_count ? 0 : 100; /* as in HIP 6, a card that is named twice is no error */
}
int hipGetDeviceCount(int *count) { return *count = visible_count, 0; }
int hipDeviceGetPCIBusId(char *text, int size, int device) { return bus_id(text, device); }
int hipGetDeviceProperties(char *properties, int device) {
  return strcpy(properties, "gfx000, a name"), strcpy(properties + 396, "gfx90a:sramecc+:xnack-"), 0;
}
int hipSetDevice(int device) { MAY_FAIL return choose(device), visible[device] == 1 ? fault("secondCard") : 0; }
int hipMemGetInfo(size_t *free, size_t *total) { return memory(free, total); }
int hipDeviceSynchronize(void) { MAY_FAIL return 0; }
int hipMalloc(void **pointer, size_t size) { MAY_FAIL return allocate(pointer, size); }
int hipHostMalloc(void **pointer, size_t size, unsigned flags) { return allocate(pointer, size); }
int hipMemcpy(void *to, void *from, size_t size, int kind) { return copy(to, from, size, __func__); }
int hipMemcpyPeer(void *to, int to_device, void *from, int from_device, size_t size) { return copy(to, from, size, __func__); }
int hipDeviceCanAccessPeer(int *can, int device, int peer) { return *can = 1, 0; }
int hipDeviceEnablePeerAccess(int peer, unsigned flags) { return 0; }
int hipDeviceDisablePeerAccess(int peer) { return 0; }
int hiprtcCreateProgram(void **program, const char *source, const char *name, int count, char **headers, char **names) { return allocate(program, 1); }
/* As Debian's without its -dev package: it cannot find the target by itself. */
int hiprtcCompileProgram(void *program, int count, char **options) {
  MAY_FAIL
  *(char *)program = count == 1 && !strcmp(options[0], "--gpu-architecture=gfx1030");
  if (*(char *)program) return 0;
  return count == 1 && !strcmp(options[0], "--gpu-architecture=gfx90a:sramecc+:xnack-") ? 0 : 6;
}
int hiprtcGetProgramLogSize(void *program, size_t *size) { return *size = 0, 0; }
int hiprtcGetCodeSize(void *program, size_t *size) { return *size = 5, 0; }
int hiprtcGetCode(void *program, char *code) { return strcpy(code, *(char *)program ? "else" : "code"), 0; }
int hipModuleLoadData(void **module, const char *image) { MAY_FAIL return strcmp(image, "code") ? 209 : allocate(module, 1); }
int hipModuleGetFunction(void **function, void *module, const char *name) { return allocate(function, 1); }
int hipModuleLaunchKernel(void *function, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by, unsigned bz,
                          unsigned shared, void *stream, void **parameters, void **extra) {
  return launch(bx, parameters, __func__);
}
