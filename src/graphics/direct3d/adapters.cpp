#include "graphics/direct3d/adapters.hpp"

#include <cstdint>
#include <filesystem>

#include <fmt/core.h>

#include "base/try.hpp"

namespace vergence::detail::direct3d {
namespace {

std::uint64_t number_of(LUID id) { return std::uint64_t{static_cast<std::uint32_t>(id.HighPart)} << 32U | id.LowPart; }

std::string text_of(D3D_FEATURE_LEVEL level) { return fmt::format("{}.{}", level / 0x1000, level / 0x100 % 0x10); }

}  // namespace

Result<ComPtr<IDXGIAdapter1>> find_adapter(std::optional<LUID> id) {
    const auto create = system_function<decltype(&CreateDXGIFactory1)>("dxgi.dll", "CreateDXGIFactory1");
    if (!create) return fail(create.error());
    ComPtr<IDXGIFactory1> factory;
    VERGENCE_TRY(check((*create)(IID_PPV_ARGS(&factory)), "CreateDXGIFactory1"));
    ComPtr<IDXGIAdapter1> adapter;
    if (!id) return check(factory->EnumAdapters1(0, &adapter), "EnumAdapters1").map([&] { return adapter; });
    for (UINT index = 0; SUCCEEDED(factory->EnumAdapters1(index, adapter.ReleaseAndGetAddressOf())); ++index) {
        DXGI_ADAPTER_DESC description{};
        if (SUCCEEDED(adapter->GetDesc(&description)) && number_of(description.AdapterLuid) == number_of(*id))
            return adapter;
    }
    return fail(ErrorCode::wrong_gpu,
                fmt::format("Windows lists no adapter {:#x}; restart the VR runtime", number_of(*id)));
}

std::string adapter_name(LUID id) {
    const auto adapter = find_adapter(id);
    DXGI_ADAPTER_DESC description{};
    if (!adapter || FAILED((*adapter)->GetDesc(&description))) return fmt::format("adapter {:#x}", number_of(id));
    const std::u8string name = std::filesystem::path(description.Description).u8string();
    return {name.begin(), name.end()};
}

Result<> check_adapter(LUID device, LUID headset) {
    if (number_of(device) == number_of(headset)) return {};
    return fail(ErrorCode::wrong_gpu, fmt::format("the headset is on {}, and the program's device is on {}; create the "
                                                  "device on direct3d::headset_adapter()",
                                                  adapter_name(headset), adapter_name(device)));
}

Result<> check_feature_level(D3D_FEATURE_LEVEL device, D3D_FEATURE_LEVEL least, std::string_view asker) {
    if (device >= least) return {};
    return fail(ErrorCode::missing_interface,
                fmt::format("{} needs Direct3D feature level {}, and the device has {}; ask for more when creating it",
                            asker, text_of(least), text_of(device)));
}

}  // namespace vergence::detail::direct3d
