#include <bit>
#include <cmath>

#include <vergence/scene_layer.hpp>

namespace vergence {
namespace {

/// What is wrong with them, or null.
const char* fault_of(const StereoOptions& options) {
    const DepthRange& depth = options.depth_range;
    if (!(options.resolution_scale >= 0.5F && options.resolution_scale <= 2.0F))
        return "the resolution scale must be 0.5 to 2";
    if (!std::has_single_bit(options.samples) || options.samples > 64)
        return "samples must be 1, 2, 4, 8, 16, 32 or 64";
    if (!(options.framing.margin >= 0.0F && options.framing.margin <= 1.0F)) return "the margin must be 0 to 1";
    if (!(std::isnormal(depth.nearest) && depth.nearest > 0.0F && depth.nearest < depth.farthest)) {
        return "the near plane must be beyond zero and before the far plane";
    }
    if (options.format == ColorFormat::half_float && options.encoding == ColorEncoding::encoded) {
        return "a half-float target holds linear colour; write linear colour, or use an 8-bit target";
    }
    if (options.stencil && options.depth == DepthTarget::none) return "a stencil needs a depth target";
    const auto [wide_scale, sharp_angle] = options.foveation;
    if (!(wide_scale >= 0.25F && wide_scale <= 1.0F)) return "the wide views' scale must be 0.25 to 1";
    if (!(sharp_angle >= 0.05F && sharp_angle <= 0.8F)) return "the sharp angle must be 0.05 to 0.8 radians";
    return nullptr;
}

}  // namespace

Result<> SceneLayer::set_options(const StereoOptions& options) {
    if (const char* fault = fault_of(options)) return fail(ErrorCode::invalid_argument, fault);
    options_ = options;
    return {};
}

}  // namespace vergence
