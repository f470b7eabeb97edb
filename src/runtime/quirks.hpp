#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

namespace vergence::detail {

/// What a runtime gets wrong, or does in its own way, where no one way of working suits them all.
enum class Quirk : std::uint8_t {
    hangs_on_leaving,
    opengl_rectangles_from_top,
    mishandles_arrays,
    drops_vulkan_mutable_format,
    panels_always_on_top,
    starts_when_asked,  ///< Connecting starts it. It is running while `steamvr_process` is.
};

inline constexpr const char* steamvr_process = "vrserver";

/// Major, minor and patch.
using RuntimeVersion = std::array<std::uint32_t, 3>;

class Quirks {
public:
    Quirks() = default;

    /// By what `xrGetInstanceProperties` tells.
    Quirks(std::string_view runtime_name, RuntimeVersion version);

    bool has(Quirk quirk) const { return all_.test(static_cast<std::size_t>(quirk)); }

private:
    std::bitset<32> all_;
};

}  // namespace vergence::detail
