#pragma once

#include <optional>
#include <string>

#include <d3dcommon.h>

#include "graphics/direct3d/calls.hpp"

namespace vergence::detail::direct3d {

/// With no `id`, the default one. The error is `wrong_gpu` if there is none.
Result<ComPtr<IDXGIAdapter1>> find_adapter(std::optional<LUID> id);

/// In UTF-8. One that cannot be found is named by its number.
std::string adapter_name(LUID id);

/// Whether a device on the adapter `device` can serve a headset on the adapter `headset`.
Result<> check_adapter(LUID device, LUID headset);

/// `asker` is who needs `least`, such as "the runtime".
Result<> check_feature_level(D3D_FEATURE_LEVEL device, D3D_FEATURE_LEVEL least, std::string_view asker);

}  // namespace vergence::detail::direct3d
