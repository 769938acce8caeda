#include "common.h"

#define SGEMM(name) \
  int name(void *handle, int turn_a, int turn_b, int m, int n, int k, float *alpha, float *a, int lda, float *b, int ldb, \
           float *beta, float *c, int ldc)

int cublasCreate_v2(void **handle) { MAY_FAIL return allocate(handle, 1); }
int rocblas_create_handle(void **handle) { MAY_FAIL return allocate(handle, 1); }
SGEMM(cublasSgemm_v2) { return turn_a || turn_b ? 7 : multiply(n, a, b, *beta, c); }
SGEMM(rocblas_sgemm) { return turn_a != 111 || turn_b != 111 ? 11 : multiply(n, a, b, *beta, c); }
