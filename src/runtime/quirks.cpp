#include "runtime/quirks.hpp"

#include <optional>

#include "platform/system_names.hpp"

namespace vergence::detail {
namespace {

struct Row {
    Quirk quirk;
    std::string_view name_start;
    std::optional<RuntimeVersion> fixed_in{};
    bool only_on_linux = false;
};

constexpr auto table = std::to_array<Row>({
    // github.com/ValveSoftware/SteamVR-for-Linux/issues/422. Versions before 1.26.2 call themselves 0.1.0.
    {Quirk::hangs_on_leaving, "SteamVR", RuntimeVersion{2, 11, 2}, true},
    // steamcommunity.com/app/250820/discussions/3/4343239199138604289, and osgXR's QUIRK_SUBIMAGE_FLIP_Y.
    {Quirk::opengl_rectangles_from_top, "SteamVR"},
    // With Vulkan it reads the second layer in the wrong layout: github.com/ValveSoftware/openvr/issues/1822. With
    // OpenGL on Linux it has no arrays: github.com/ValveSoftware/SteamVR-for-Linux/issues/466.
    {Quirk::mishandles_arrays, "SteamVR"},
    // github.com/godotengine/godot/issues/93858
    {Quirk::panels_always_on_top, "SteamVR"},
    // github.com/geefr/vsgvr/issues/15
    {Quirk::starts_when_asked, "SteamVR"},
    // The bit goes into the image's usage, and not its flags: vulkan_interop.cpp in
    // github.com/mbucchia/VirtualDesktop-OpenXR and in github.com/mbucchia/Pimax-OpenXR.
    {Quirk::drops_vulkan_mutable_format, "VirtualDesktopXR"},
    {Quirk::drops_vulkan_mutable_format, "PimaxXR"},
});

}  // namespace

Quirks::Quirks(std::string_view runtime_name, RuntimeVersion version) {
    for (const Row& row : table) {
        if ((system_names::is_linux || !row.only_on_linux) && runtime_name.starts_with(row.name_start) &&
            (!row.fixed_in || version < *row.fixed_in))
            all_.set(static_cast<std::size_t>(row.quirk));
    }
}

}  // namespace vergence::detail
