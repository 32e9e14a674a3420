#include "sim/stages/batch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/stages/batch.cpp"
#include <hwy/foreach_target.h>

#include "sim/stages/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glintsim::HWY_NAMESPACE {

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace glintsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glintsim {

HWY_EXPORT(target_name);

const char* simd_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace glintsim
#endif
