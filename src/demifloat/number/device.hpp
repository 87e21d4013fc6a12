#pragma once

#if defined(__CUDACC__) || defined(__HIPCC__)
#define DEMI_HOST_DEVICE __host__ __device__
#else
#define DEMI_HOST_DEVICE
#endif
