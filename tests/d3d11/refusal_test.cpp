#include "d3d11/fixture.hpp"

namespace test {
namespace {

using namespace vergence;
using enum ErrorCode;

/// Changes one method of an object's class for a while. Wine has one adapter, forgets a device's flags and never
/// removes one.
class ReplacedMethod {
public:
    template <class Function>
    ReplacedMethod(IUnknown* object, std::size_t index, Function* replacement)
        : slot_(*reinterpret_cast<void***>(object) + index), original_(swap(reinterpret_cast<void*>(replacement))) {}
    ReplacedMethod(const ReplacedMethod&) = delete;
    ReplacedMethod& operator=(const ReplacedMethod&) = delete;
    ~ReplacedMethod() { swap(original_); }

private:
    void* swap(void* function) const {
        DWORD rights = 0;
        VirtualProtect(static_cast<void*>(slot_), sizeof function, PAGE_EXECUTE_READWRITE, &rights);
        void* const before = std::exchange(*slot_, function);
        VirtualProtect(static_cast<void*>(slot_), sizeof function, rights, &rights);
        return before;
    }

    void** slot_;
    void* original_;
};

constexpr std::size_t get_creation_flags = 38;
UINT STDMETHODCALLTYPE single_threaded(ID3D11Device* /*device*/) { return D3D11_CREATE_DEVICE_SINGLETHREADED; }

constexpr std::size_t get_device_removed_reason = 39;
HRESULT STDMETHODCALLTYPE hung(ID3D11Device* /*device*/) { return DXGI_ERROR_DEVICE_HUNG; }

constexpr std::size_t get_desc = 8;
HRESULT STDMETHODCALLTYPE describe_another(IDXGIAdapter* /*adapter*/, DXGI_ADAPTER_DESC* description) {
    *description = {.Description = L"Other", .AdapterLuid = {0xABCD, 1}};
    return S_OK;
}

class D3d11Refusal : public testing::Test, public D3d11Program {};

TEST_F(D3d11Refusal, OfDevicesThatCannotServe) {
    EXPECT_TRUE(fails_with(d3d11::adopt(nullptr), invalid_argument, "null"));
    const D3d11Device old(RuntimeKind::simulator, D3D_FEATURE_LEVEL_10_1);
    EXPECT_TRUE(fails_with(d3d11::adopt(old.device.Get()), missing_interface, "level 11.0, and the device has 10.1"));
    const ReplacedMethod flags(gpu.device.Get(), get_creation_flags, single_threaded);
    EXPECT_TRUE(fails_with(d3d11::adopt(gpu.device.Get()), invalid_argument, "SINGLETHREADED"));
}

TEST(D3d11SystemDll, ThatIsMissingOrTooOldIsNamed) {
    using detail::direct3d::system_address;
    EXPECT_TRUE(
        fails_with(system_address("d3dcompiler_99.dll", "D3DCompile"), missing_interface, "d3dcompiler_99.dll"));
    EXPECT_TRUE(fails_with(system_address("dxgi.dll", "D3DCompile"), missing_interface, "this copy lacks it"));
}

TEST_F(D3d11Refusal, OfTexturesThatCannotServe) {
    constexpr DXGI_FORMAT rgba = DXGI_FORMAT_R8G8B8A8_UNORM;
    const auto wrap = [&](const ComPtr<ID3D11Texture2D>& texture) { return d3d11::wrap(graphics, texture.Get()); };
    const auto with = [&](UINT flags, UINT layers = 1) { return gpu.texture({8, 8}, rgba, flags, layers); };
    EXPECT_TRUE(fails_with(d3d11::wrap(nullptr, with(0).Get()), invalid_argument, "needs Direct3D 11 graphics"));
    EXPECT_TRUE(fails_with(wrap(nullptr), invalid_argument, "null"));
    EXPECT_TRUE(fails_with(wrap(D3d11Device().texture({8, 8}, rgba)), invalid_argument, "another device"));
    EXPECT_TRUE(fails_with(wrap(gpu.texture({8, 8}, DXGI_FORMAT_R8_UNORM)), invalid_argument, "R8G8B8A8"));
    EXPECT_TRUE(fails_with(wrap(with(D3D11_BIND_SHADER_RESOURCE, 2)), invalid_argument, "array"));
    EXPECT_TRUE(fails_with(wrap(with(0)), invalid_argument, "D3D11_BIND"));

    Session session = must(try_open());
    EXPECT_TRUE(fails_with(drawable_frame(session).mirror(must(wrap(with(D3D11_BIND_SHADER_RESOURCE)))),
                           invalid_argument, "D3D11_BIND_RENDER_TARGET"));
    Overlay overlay = must(session.add_overlay("panel"));
    const Texture shown = must(wrap(gpu.texture({8, 8}, rgba)));
    must(overlay.show(shown));
    EXPECT_TRUE(fails_with(drawable_frame(session).mirror(shown), invalid_argument, "while it is shown"));
    must(overlay.show(must(wrap(with(D3D11_BIND_RENDER_TARGET)))));
    EXPECT_TRUE(fails_with(drawable_frame(session).submit(), invalid_argument, "D3D11_BIND_SHADER_RESOURCE"));
}

class MonadoD3d11Refusal : public testing::Test, public D3d11Program {
public:
    MonadoD3d11Refusal() : D3d11Program(monado_room()) {}
};

TEST_F(MonadoD3d11Refusal, OfADeviceOnAnotherAdapter) {
    {
        const ReplacedMethod elsewhere(must(direct3d::headset_adapter(RuntimeKind::simulator)).Get(), get_desc,
                                       describe_another);
        graphics = must(d3d11::adopt(gpu.device.Get()));
    }
    EXPECT_TRUE(fails_with(try_open(), wrong_gpu, "is on adapter 0x10000abcd; create the device on"));
}

TEST_F(MonadoD3d11Refusal, OfARemovedDeviceAndANewOneWorks) {
    {
        std::optional<Session> session = must(try_open());
        Frame frame = drawable_frame(*session);
        const ReplacedMethod removed(gpu.device.Get(), get_device_removed_reason, hung);
        EXPECT_TRUE(fails_with(frame.submit(), graphics_failed, "reset or removed (0x887a0006)"));
        EXPECT_TRUE(fails_with(session->next_frame().value().submit(), graphics_failed, "removed"));
        session.reset();
        EXPECT_TRUE(fails_with(try_open(), graphics_failed, "removed"));
        EXPECT_TRUE(fails_with(d3d11::adopt(gpu.device.Get()), graphics_failed, "removed"));
    }
    Program later(std::move(room), Api::d3d11);
    later.open();
    EXPECT_TRUE(later.shows(is_stereo_card));
}

}  // namespace
}  // namespace test
