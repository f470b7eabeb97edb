#include "graphics/graphics_device.hpp"
#include "values.hpp"

#ifdef VERGENCE_WITH_D3D11
#include <vergence/d3d11.hpp>
#endif
#ifdef VERGENCE_WITH_D3D12
#include <vergence/d3d12.hpp>
#endif

namespace vergence::c {
namespace {

/// Another API's images would be taken for pointers.
[[maybe_unused]] RenderTarget target_in(const Frame& frame, std::uint32_t view, detail::GraphicsApi api) {
    const Graphics graphics = frame.graphics();
    if (!graphics || graphics->traits().api != api) refuse("the frame's session has another graphics API");
    return view_of(frame, view).target;
}

}  // namespace
}  // namespace vergence::c

using namespace vergence;
using namespace vergence::c;

vg_result vg_direct3d_headset_adapter(vg_runtime runtime, void** adapter) {
    return call(__func__, [&] {
#ifdef VERGENCE_WITH_DIRECT3D
        required(adapter) = nullptr;
        *adapter = must(direct3d::headset_adapter(c::runtime(runtime))).Detach();
#else
lacks("Direct3D");
#endif
    });
}

vg_result vg_d3d11_adopt(void* device, vg_bool several_threads, vg_graphics* graphics) {
    return call(__func__, [&] {
#ifdef VERGENCE_WITH_D3D11
        const auto threads = several_threads != 0 ? d3d11::Threads::several : d3d11::Threads::one;
        create(graphics, [&] { return must(d3d11::adopt(static_cast<ID3D11Device*>(device), threads)); });
#else
lacks("Direct3D 11");
#endif
    });
}

vg_result vg_d3d11_wrap(vg_graphics graphics, void* texture_2d, vg_texture* texture) {
    return call(__func__, [&] {
#ifdef VERGENCE_WITH_D3D11
        create(texture, [&] { return must(d3d11::wrap(*get(graphics), static_cast<ID3D11Texture2D*>(texture_2d))); });
#else
lacks("Direct3D 11");
#endif
    });
}

vg_result vg_d3d11_target(vg_frame frame, uint32_t view, void** color, void** depth) {
    return call(__func__, [&] {
#ifdef VERGENCE_WITH_D3D11
        const d3d11::NativeTarget target = d3d11::native(target_in(*get(frame), view, detail::GraphicsApi::d3d11));
        required(color) = target.color;
        required(depth) = target.depth;
#else
lacks("Direct3D 11");
#endif
    });
}

vg_result vg_d3d12_adopt(void* device, void* queue, vg_graphics* graphics) {
    return call(__func__, [&] {
#ifdef VERGENCE_WITH_D3D12
        create(graphics, [&] {
            return must(d3d12::adopt(static_cast<ID3D12Device*>(device), static_cast<ID3D12CommandQueue*>(queue)));
        });
#else
lacks("Direct3D 12");
#endif
    });
}

vg_result vg_d3d12_wrap(vg_graphics graphics, void* resource, int32_t state, vg_texture* texture) {
    return call(__func__, [&] {
#ifdef VERGENCE_WITH_D3D12
        create(texture, [&] {
            return must(d3d12::wrap(*get(graphics), static_cast<ID3D12Resource*>(resource),
                                    static_cast<D3D12_RESOURCE_STATES>(state)));
        });
#else
lacks("Direct3D 12");
#endif
    });
}

vg_result vg_d3d12_target(vg_frame frame, uint32_t view, size_t* color, size_t* depth) {
    return call(__func__, [&] {
#ifdef VERGENCE_WITH_D3D12
        const d3d12::NativeTarget target = d3d12::native(target_in(*get(frame), view, detail::GraphicsApi::d3d12));
        required(color) = target.color.ptr;
        required(depth) = target.depth.ptr;
#else
lacks("Direct3D 12");
#endif
    });
}
