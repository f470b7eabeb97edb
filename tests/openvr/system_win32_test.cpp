#include <filesystem>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <vergence/utf8.hpp>

#include "openvr/mock/steamvr.hpp"
#include "openvr/steam_room.hpp"
#include "session/program.hpp"
#include "support/command.hpp"
#include "support/system.hpp"

// Finding SteamVR on Windows.
namespace test {

const char* const state_variable = "LOCALAPPDATA";
const Api opengl_api = Api::wgl;

namespace {

namespace fs = std::filesystem;
using namespace vergence;
using testing::HasSubstr;

INSTANTIATE_TEST_SUITE_P(OpenVrWgl, Contract, testing::Values(Pairing{quirky_steam_room, Api::wgl}));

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
