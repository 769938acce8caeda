/* A GPU that lives in host memory. Devices are the nodes in /dev; /run/standin/faults lists "function code" lines. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { HANG = -1, CORRUPT = -2, CRASH = -3 };

static int fault(const char *function) {
  char name[64], number[16];
  int code = 0;
  FILE *file = fopen("/run/standin/faults", "r");
  while (file && fscanf(file, "%63s %15s", name, number) == 2)
    if (!strcmp(name, function)) code = atoi(number);
  if (file) fclose(file);
  if (code == HANG) sleep(600);
  if (code == CRASH) abort();
  return code;
}
#define MAY_FAIL { int code = fault(__func__); if (code > 0) return code; }

static int opens(const char *path) {
  int descriptor = open(path, O_RDWR);
  return descriptor >= 0 && !close(descriptor);
}

static int count_nodes(const char *format, int first) {
  char path[300];
  for (int count = 0;; count++) {
    sprintf(path, format, first + count);
    if (access(path, F_OK)) return count;
  }
}

static int visible[16], visible_count;

static int select_devices(const char *variable, int present) {
  const char *list = getenv(variable);
  for (visible_count = 0; !list && visible_count < present; visible_count++) visible[visible_count] = visible_count;
  for (; list && *list >= '0' && *list <= '9' && atoi(list) < present; list = strchr(list, ',') ? strchr(list, ',') + 1 : "") {
    for (int earlier = 0; earlier < visible_count; earlier++)
      if (visible[earlier] == atoi(list)) return 101;
    visible[visible_count++] = atoi(list);
  }
  return visible_count ? 0 : 100;
}

static int bus_id(char *text, int device) { return sprintf(text, "0000:%02x:00.0", visible[device] + 1), 0; }
static int allocate(void **pointer, size_t size) { return (*pointer = calloc(1, size)) ? 0 : 2; }

static int copy(void *to, const void *from, size_t size, const char *function) {
  int code = fault(function);
  memcpy(to, from, size);
  if (code == CORRUPT) *(char *)to ^= 1;
  return code > 0 ? code : 0;
}

static int launch(unsigned threads, void **parameters, const char *function) {
  unsigned *in = *(unsigned **)parameters[0], *out = *(unsigned **)parameters[1];
  int code = fault(function);
  for (unsigned i = 0; i < threads; i++) out[i] = in[i] * in[i] + i + (code == CORRUPT);
  return code > 0 ? code : 0;
}

/* Small, so that a burn fits in it. Allocations are not counted. */
static int memory(size_t *free, size_t *total) { return *free = *total = 2 << 20, 0; }
static int choose(int device) { return setenv("STANDIN_CARD", (char[]){'1' + visible[device], 0}, 1); }

/* A fault of the chosen card's own, such as "speed2 60" (per cent) or "wrongOneIn2 1000000" (values). */
static int fault_of_card(const char *name) {
  char own[64];
  return sprintf(own, "%s%s", name, getenv("STANDIN_CARD")), fault(own);
}

static int multiply(int n, const float *a, const float *b, float beta, float *c) {
  static long values;
  struct timespec end;
  if (n > 128) return usleep(10000), 0; /* the benchmark's product is only timed */
  clock_gettime(CLOCK_MONOTONIC, &end);
  for (int column = 0; column < n; column++) {
    for (int row = 0; row < n; row++) c[column * n + row] = beta ? beta * c[column * n + row] : 0;
    for (int k = 0; k < n; k++)
      for (int row = 0; row < n; row++) c[column * n + row] += a[k * n + row] * b[column * n + k];
  }
  if (n < 128) return 0;
  int every = fault_of_card("wrongOneIn"), failure = fault_of_card("underLoad");
  if (every && (values += n * n) >= every) c[values % (n * n)] += 1, values -= every;
  end.tv_nsec += 20000000L * 100 / (fault_of_card("speed") ?: 100); /* its time is its own, however busy the host */
  end.tv_sec += end.tv_nsec / 1000000000, end.tv_nsec %= 1000000000;
  clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL);
  return failure;
}
