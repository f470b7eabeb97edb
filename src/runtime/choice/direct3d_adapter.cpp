#include <bit>

#include <vergence/direct3d.hpp>

#include "graphics/direct3d/adapters.hpp"
#include "runtime/choice/choice.hpp"

namespace vergence::direct3d {

Result<Microsoft::WRL::ComPtr<IDXGIAdapter1>> headset_adapter(RuntimeKind kind) {
    const std::optional<std::uint64_t> id = detail::ask_adapter(kind);
    return detail::direct3d::find_adapter(id ? std::optional(std::bit_cast<LUID>(*id)) : std::nullopt);
}

}  // namespace vergence::direct3d
