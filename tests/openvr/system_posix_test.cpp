#include <cstdlib>
#include <filesystem>

#include <gmock/gmock.h>

#include "openvr/mock/steamvr.hpp"
#include "openvr/steam_room.hpp"
#include "openxr/spy.hpp"
#include "session/program.hpp"
#include "support/command.hpp"

// Finding SteamVR on Linux, and choosing between it and OpenXR.
namespace test {

const char* const state_variable = "XDG_STATE_HOME";

namespace {

using namespace vergence;
using testing::ElementsAre;
using testing::HasSubstr;

INSTANTIATE_TEST_SUITE_P(OpenVrEgl, Contract, testing::Values(Pairing{quirky_steam_room, Api::egl}));

class OpenVrChoice : public testing::Test {
public:
    std::unique_ptr<Room> room = steam_room();
    steamvr::World& steam = steamvr::world();
};

TEST_F(OpenVrChoice, AutoPrefersMonadoForAllThatItCanDo) {
    const Gpu device(*room, Api::vulkan);
    // As SteamVR's OpenXR runtime does, it offers no overlays over other programs.
    REPLACE_XR(xrEnumerateInstanceExtensionProperties,
               [](auto real, auto layer, auto room_for, auto count, auto items) {
                   const XrResult result = real(layer, room_for, count, items);
                   for (XrExtensionProperties& item : std::span(items, room_for)) {
                       if (std::string_view(item.extensionName) == XR_EXTX_OVERLAY_EXTENSION_NAME)
                           item.extensionName[0] = '\0';
                   }
                   return result;
               });
    steam.inits.clear();
    EXPECT_EQ(must(Session::open({.graphics = device.graphics()})).info().kind, RuntimeKind::openxr);
    EXPECT_THAT(steam.inits, ElementsAre());
    EXPECT_TRUE(Session::open({.graphics = device.graphics(), .overlay_only = true}));
    EXPECT_THAT(steam.inits, ElementsAre(vr::VRApplication_Overlay));
    Spy::reset();

    setenv("VERGENCE_RUNTIME", "OpenVR", 1);
    EXPECT_EQ(must(Session::open()).info().kind, RuntimeKind::openvr);
    unsetenv("VERGENCE_RUNTIME");
}

TEST_F(OpenVrChoice, AskingWhetherItIsAvailableStartsNothing) {
    steam.running = false;
    EXPECT_TRUE(check_available(RuntimeKind::openvr));
    EXPECT_TRUE(check_available());
    steam.headset_present = false;
    EXPECT_TRUE(fails_with(check_available(RuntimeKind::openvr), ErrorCode::no_headset));
    EXPECT_TRUE(fails_with(check_available(), ErrorCode::no_runtime, "OpenXR"));
    EXPECT_TRUE(fails_with(Session::open(), ErrorCode::no_runtime, "Nor can OpenVR serve: SteamVR finds no headset"));
    setenv("VR_OVERRIDE", "/nonexistent", 1);
    EXPECT_TRUE(fails_with(check_available(RuntimeKind::openvr), ErrorCode::no_runtime, "not installed"));
    EXPECT_THAT(steam.inits, ElementsAre());
}

TEST_F(OpenVrChoice, AutoGoesOnToItOnlyWhereOpenXrCannotServe) {
    EXPECT_EQ(must(Session::open()).info().kind, RuntimeKind::openvr);
    EXPECT_FALSE(Session::open({.runtime = RuntimeKind::openxr}));
    setenv("VERGENCE_RUNTIME", "openxr", 1);
    EXPECT_FALSE(Session::open());
    unsetenv("VERGENCE_RUNTIME");
    EXPECT_THAT(steam.inits, ElementsAre(vr::VRApplication_Background));
}

TEST_F(OpenVrChoice, XrizerWithNoRuntimeUnderItIsNoRuntime) {
    steam.quirks.is_xrizer = true;
    steam.running = steam.headset_present = false;
    EXPECT_TRUE(fails_with(Session::open(), ErrorCode::no_runtime, "Monado or WiVRn"));
}

TEST_F(OpenVrChoice, TheCommandFindsItByItsRegistryAndWithoutOneSaysOnlyThat) {
    const TempFolder folder;
    const std::string place = std::string("[\"") + std::getenv("VR_OVERRIDE") + "\"]";
    for (const char* variable : {"VR_OVERRIDE", "VR_CONFIG_PATH", "VR_LOG_PATH", "VR_PATHREG_OVERRIDE"})
        unsetenv(variable);
    setenv("XDG_CONFIG_HOME", (folder / "").c_str(), 1);
    const Outcome without = run({"info", "--runtime", "openvr"});
    EXPECT_EQ(without.status, 1);
    EXPECT_EQ(without.err, "vergence: SteamVR is not installed; install it from Steam, and start it once\n");

    std::filesystem::create_directory(folder / "openvr");
    folder.write("openvr/openvrpaths.vrpath",
                 R"({"runtime": )" + place + R"(, "config": )" + place + R"(, "log": )" + place + "}");
    const Outcome outcome = run({"info", "--runtime", "openvr", "--json"});
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr(R"("kind": "openvr")"), HasSubstr(R"("dashboard": true)"),
                                            HasSubstr(R"("role": "right_hand")")));
}

TEST_F(OpenVrChoice, ALibraryBesideTheProgramIsNotTakenFromWhereAnyoneCanWrite) {
    namespace fs = std::filesystem;
    const TempFolder folder;
    fs::create_directories(folder / "bin");
    fs::create_directories(folder / "lib/vergence");
    fs::copy(VERGENCE_COMMAND, folder / "bin/vergence");
    folder.write("lib/vergence/libopenvr_api.so", "not a library");
    const auto is_tried = [&] {
        const Outcome outcome = Process({folder / "bin/vergence", "info", "--runtime", "openvr"}).wait();
        return outcome.err.find("lib/vergence/libopenvr_api.so") != std::string::npos;
    };
    EXPECT_TRUE(is_tried());
    fs::permissions(folder / "lib", fs::perms::others_write, fs::perm_options::add);
    EXPECT_FALSE(is_tried());
}

}  // namespace
}  // namespace test
