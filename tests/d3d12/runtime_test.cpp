#include <span>

#include "openxr/spy.hpp"
#include "session/d3d12_gpu.hpp"
#include "session/program.hpp"

#define XR_USE_GRAPHICS_API_D3D12
#include <openxr/openxr_platform.h>

// Runtimes that differ from the bridge, as the spy acts them out.
namespace test {
namespace {

using namespace vergence;
using enum ErrorCode;

class MonadoD3d12Runtime : public testing::Test, public Program {
public:
    MonadoD3d12Runtime() : Program(monado_room(), Api::d3d12) { Spy::reset(); }
    ~MonadoD3d12Runtime() override {
        session.reset();
        Spy::reset();
    }

    static void hide_extension(std::string_view hidden) {
        ADD_TO_XR(xrEnumerateInstanceExtensionProperties,
                  [hidden](auto real, auto layer, auto capacity, auto count, XrExtensionProperties* offered) {
                      const XrResult result = real(layer, capacity, count, offered);
                      for (XrExtensionProperties& extension : std::span(offered, capacity)) {
                          if (extension.extensionName == hidden) extension.extensionName[0] = '-';
                      }
                      return result;
                  });
    }

    static void require(LUID adapter, D3D_FEATURE_LEVEL level) {
        static XrGraphicsRequirementsD3D12KHR wanted;
        wanted = {XR_TYPE_GRAPHICS_REQUIREMENTS_D3D12_KHR, nullptr, adapter, level};
        REPLACE_XR(xrGetInstanceProcAddr, [](auto real, auto instance, const char* name, PFN_xrVoidFunction* found) {
            if (std::string_view(name) != "xrGetD3D12GraphicsRequirementsKHR") return real(instance, name, found);
            const PFN_xrGetD3D12GraphicsRequirementsKHR answer = [](XrInstance, XrSystemId, auto* needs) {
                *needs = wanted;
                return XR_SUCCESS;
            };
            *found = reinterpret_cast<PFN_xrVoidFunction>(answer);
            return XR_SUCCESS;
        });
    }

    static LUID id_of(const ComPtr<IDXGIAdapter1>& adapter) {
        DXGI_ADAPTER_DESC description{};
        must_succeed(adapter->GetDesc(&description));
        return description.AdapterLuid;
    }

    D3d12Gpu gpu{device.graphics()};
};

TEST_F(MonadoD3d12Runtime, ThatWantsAnotherAdapterOrLevelOrLacksTheApiIsRefused) {
    const LUID own = gpu.device->GetAdapterLuid();
    require({0xABCD, 1}, D3D_FEATURE_LEVEL_11_0);
    EXPECT_TRUE(fails_with(try_open(), wrong_gpu, "headset_adapter"));
    EXPECT_EQ(id_of(must(direct3d::headset_adapter(RuntimeKind::openxr))).LowPart, own.LowPart);
    // With no Direct3D 11 to ask, the answer is Direct3D 12's.
    hide_extension("XR_KHR_D3D11_enable");
    EXPECT_TRUE(fails_with(direct3d::headset_adapter(RuntimeKind::openxr), wrong_gpu, "0x10000abcd"));
    EXPECT_TRUE(direct3d::headset_adapter(RuntimeKind::simulator));

    require(own, D3D_FEATURE_LEVEL_12_1);
    EXPECT_TRUE(fails_with(try_open(), missing_interface, "feature level"));

    hide_extension(XR_KHR_D3D12_ENABLE_EXTENSION_NAME);
    EXPECT_TRUE(fails_with(try_open(), missing_interface, "lacks XR_KHR_D3D12_enable"));
    EXPECT_TRUE(direct3d::headset_adapter(RuntimeKind::openxr));
}

TEST_F(MonadoD3d12Runtime, ThatGivesTypedTexturesGetsOnlyViewsThatSuitThem) {
    std::vector<ComPtr<ID3D12Resource>> typed;
    REPLACE_XR(xrEnumerateSwapchainImages, [&](auto real, auto swapchain, auto capacity, auto count, auto* images) {
        const XrResult result = real(swapchain, capacity, count, images);
        for (auto& image : std::span(reinterpret_cast<XrSwapchainImageD3D12KHR*>(images), capacity)) {
            D3D12_RESOURCE_DESC description = image.texture->GetDesc();
            description.Format = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB;
            image.texture = typed.emplace_back(gpu.create(description, D3D12_RESOURCE_STATE_RENDER_TARGET)).Get();
        }
        return result;
    });
    const auto drawn_format = [&] {
        return d3d12::native(next().views().front().target.color).texture->GetDesc().Format;
    };
    open();
    EXPECT_EQ(drawn_format(), DXGI_FORMAT_R8G8B8A8_UNORM_SRGB);

    // A UNORM view would not suit them, so the program draws into Vergence's own images, which are copied.
    must(session->scene().set_options({.encoding = ColorEncoding::encoded}));
    EXPECT_EQ(drawn_format(), DXGI_FORMAT_R8G8B8A8_TYPELESS);
    picture = [](const View&) { return card({glm::vec3(128.0F / 255), 1}); };
    step(6);
    EXPECT_TRUE(is_card(gpu.read(typed.back().Get(), D3D12_RESOURCE_STATE_RENDER_TARGET)));
}

}  // namespace
}  // namespace test
