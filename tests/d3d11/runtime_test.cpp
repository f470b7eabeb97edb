#include <span>

#include "d3d11/fixture.hpp"
#include "openxr/spy.hpp"

namespace test {
namespace {

using namespace vergence;

TEST(MonadoD3d11Runtime, ThatLacksTheApiIsRefused) {
    const D3d11Program program(monado_room());
    REPLACE_XR(xrEnumerateInstanceExtensionProperties,
               [](auto real, auto layer, auto capacity, auto count, XrExtensionProperties* offered) {
                   const XrResult result = real(layer, capacity, count, offered);
                   for (XrExtensionProperties& extension : std::span(offered, capacity)) {
                       if (std::string_view(extension.extensionName).starts_with("XR_KHR_D3D11")) extension = {};
                   }
                   return result;
               });
    EXPECT_TRUE(fails_with(program.try_open(), ErrorCode::missing_interface, "lacks XR_KHR_D3D11_enable"));
    Spy::reset();
}

}  // namespace
}  // namespace test
