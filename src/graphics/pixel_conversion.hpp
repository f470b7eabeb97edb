#pragma once

#include <vergence/error.hpp>
#include <vergence/pixels.hpp>

namespace vergence::detail {

/// It reuses the memory of `pixels`, which a failure leaves as they were.
Result<> convert(const PixelView& view, std::uint32_t longest_side, Pixels& pixels);

}  // namespace vergence::detail
