#include <filesystem>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <vergence/utf8.hpp>

#include "openvr/mock/steamvr.hpp"
#include "openvr/steam_room.hpp"
#include "runtime/openvr/openvr_runtime.hpp"
#include "session/program.hpp"
#include "support/command.hpp"
#include "support/system.hpp"

// Direct3D, and finding SteamVR on Windows.
namespace test {

const char* const state_variable = "LOCALAPPDATA";

namespace {

namespace fs = std::filesystem;
using namespace vergence;
using testing::HasSubstr;

INSTANTIATE_TEST_SUITE_P(OpenVrWgl, Contract, testing::Values(Pairing{quirky_steam_room, Api::wgl}));
INSTANTIATE_TEST_SUITE_P(OpenVrD3d11, Contract, testing::Values(Pairing{quirky_steam_room, Api::d3d11}));
INSTANTIATE_TEST_SUITE_P(OpenVrD3d12, Contract, testing::Values(Pairing{quirky_steam_room, Api::d3d12}));

class OpenVrDirect3d : public testing::TestWithParam<Api>, public Program {
public:
    OpenVrDirect3d() : Program(steam_room(), GetParam()) {}

    steamvr::World& steam = steamvr::world();
};
INSTANTIATE_TEST_SUITE_P(, OpenVrDirect3d, testing::Values(Api::d3d11, Api::d3d12));

TEST_P(OpenVrDirect3d, ScenesAndOverlaysAreUprightHoweverTheyAreSent) {
    open();
    for (const StereoOptions& options : std::vector<StereoOptions>{
             {}, {.layout = TargetLayout::array, .samples = 4}, {.format = ColorFormat::half_float}}) {
        must(session->scene().set_options(options));
        step();
        EXPECT_TRUE(is_stereo_card(room->look()));
    }
    Overlay card = must(session->add_overlay("card", {.width = 1, .curved = false}));
    must(card.show(card_pixels({64, 64})));
    EXPECT_TRUE(shows(sees({{{-0.3F, 1.9F, -1.25F}, {255, 0, 0}}, {{0.3F, 1.3F, -1.25F}, {255, 255, 0}}})));
    EXPECT_EQ(steam.connection->overlays.size(), 1U);
}

TEST_P(OpenVrDirect3d, ADeviceOnAnotherAdapterIsRefused) {
    steam.adapter = 0x1234'0000'5678;
    EXPECT_TRUE(fails_with(try_open(), ErrorCode::wrong_gpu, "headset_adapter"));
    steam.adapter = 0;  // SteamVR does not say.
    EXPECT_TRUE(try_open());
}

TEST(OpenVrAdapter, IsToldOnlyWhileSteamVrRunsAndAskingStartsNothing) {
    const auto room = steam_room();
    steamvr::World& steam = steamvr::world();
    steam.adapter = 0x1234'0000'5678;
    EXPECT_EQ(detail::openvr::ask_adapter(), steam.adapter);
    steam.running = false;
    EXPECT_FALSE(detail::openvr::ask_adapter());
    EXPECT_THAT(steam.inits, testing::Each(vr::VRApplication_Background));
    EXPECT_EQ(steam.starts + steam.compositor_requests, 0);
}

TEST(OpenVrLibrary, ComesFromBesideTheProgramOrFromSteamVrAndNeverFromTheWorkingFolder) {
    const auto room = steam_room();
    const TempFolder folder;
    const fs::path steam = folder / utf8_path("测试 é");
    const fs::path library = mock_folder() / "bin/win64/openvr_api.dll";
    fs::create_directories(steam / "bin/win64");
    fs::create_directories(folder / "program");
    fs::create_directories(folder / "openvr");
    fs::copy(utf8_path(VERGENCE_COMMAND), folder / "program");
    fs::copy(mock_folder() / "bin/vrclient_x64.dll", folder / "program");
    set_variable(state_variable, to_utf8(folder / "").c_str());
    for (const char* name : {"VR_OVERRIDE", "VR_PATHREG_OVERRIDE"}) set_variable(name, nullptr);
    const auto info = [&] {
        return Process({to_utf8(folder / "program/vergence.exe"), "info", "--runtime", "openvr"}).wait();
    };
    EXPECT_THAT(info().err, HasSubstr("SteamVR is not installed"));

    folder.write("openvr/openvrpaths.vrpath", "\xEF\xBB\xBF" + nlohmann::json{{"runtime", {to_utf8(steam)}}}.dump());
    const fs::path before = fs::current_path();
    fs::current_path(library.parent_path());
    EXPECT_THAT(info().err, HasSubstr("openvr_api.dll is neither beside the program nor in SteamVR's folder"));
    fs::current_path(before);

    fs::copy(library, steam / "bin/win64");
    EXPECT_THAT(info().out, HasSubstr("Mock"));

    folder.write("program/openvr_api.dll", "not a library");
    EXPECT_THAT(info().err, HasSubstr("replace it with the win64 openvr_api.dll"));
}

}  // namespace
}  // namespace test
