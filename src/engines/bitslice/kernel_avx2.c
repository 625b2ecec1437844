#include "engines/bitslice/slicer.h"

#if TB_HAS_FAST_TARGET
#include <immintrin.h>

#define SLICE_WORDS 4
#define KERNEL_TARGET TB_FAST_TARGET
#define HAS_ANY_LANE(lanes) (!_mm256_testz_si256((__m256i)(lanes), (__m256i)(lanes)))
#define EXPANSION tb_expand_with_avx2
#include "engines/bitslice/kernel.h"
#endif
