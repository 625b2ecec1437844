#include "engines/bitslice/slicer.h"

#if TB_HAS_FAST_TARGET
#include <immintrin.h>

#define SLICE_WORDS 8
#define KERNEL_TARGET __attribute__((target("popcnt,bmi,bmi2,avx2,avx512f,avx512vl")))
#define HAS_ANY_LANE(lanes) (_mm512_test_epi64_mask((__m512i)(lanes), (__m512i)(lanes)) != 0)
#define EXPANSION tb_expand_with_avx512
#include "engines/bitslice/kernel.h"
#endif
