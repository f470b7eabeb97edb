#include <csignal>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/command.hpp"

namespace test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

/// Debian 12's OpenXR validation layer refuses every overlay session.
Json info_without_the_openxr_layer() {
    return Json::parse(Process({"env", "-u", "XR_ENABLE_API_LAYERS", VERGENCE_COMMAND, "info", "--json"}).wait().out);
}

TEST(Info, DescribesTheSimulator) {
    const Json report = Json::parse(run({"info", "--json", "--headset", "Index"}).out);
    EXPECT_EQ(report["runtime"]["kind"], "sim");
    EXPECT_EQ(report["headset"]["refresh_hz"], 144);
    EXPECT_EQ(report["headset"]["eyes"][0]["tangents"][0], -1.27912);
    EXPECT_FALSE(report["headset"].contains("serial"));
    EXPECT_THAT(report["headset"]["refresh_rates"], testing::Contains(144));
    EXPECT_EQ(report["capabilities"]["passthrough"], true);
    EXPECT_NE(run({"info", "--headset", "index"}).out.find("2468, 2740"), std::string::npos);
}

TEST(Info, SaysWhyThereIsNoRuntime) {
    const Outcome outcome = run({"info", "--json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(Json::parse(outcome.out)["error"], "no_runtime");
}

TEST(Info, DescribesMonado) {
    const Json report = info_without_the_openxr_layer();
    EXPECT_EQ(report["headset"]["model"], "Monado: Remote HMD");
    EXPECT_EQ(report["headset"]["refresh_hz"], 60);
    EXPECT_EQ(report["headset"]["eyes"][1]["position"][0], 0.0315);
    EXPECT_EQ(report["devices"].size(), 3U);
}

TEST(Info, OnMonadoLeavesARunningProgramItsFocus) {
    Process viewer(command({"view", "--headless", "--scale", "50", "--msaa", "1", "--events", "/dev/stdout"}));
    ASSERT_TRUE(eventually([&] { return viewer.out().find("focus_gained") != std::string::npos; }));
    // Focus that goes and comes back within one of the viewer's frames is not seen, so once would prove little.
    for (int round = 0; round < 6; ++round) EXPECT_EQ(info_without_the_openxr_layer()["devices"].size(), 3U);
    const Outcome outcome = viewer.stop(SIGINT);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, Not(HasSubstr("focus_lost")));
}

TEST(Info, OnMonadoWithNoGpuItTellsWhatNeedsNoSession) {
    const Outcome outcome = Process({"env", "VK_DRIVER_FILES=/nonexistent", "VK_ICD_FILENAMES=/nonexistent",
                                     VERGENCE_COMMAND, "info", "--json"})
                                .wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("leaving out the eyes, the room and the devices"));
    const Json report = Json::parse(outcome.out);
    EXPECT_EQ(report["headset"]["model"], "Monado: Remote HMD");
    EXPECT_FALSE(report.contains("devices"));
}

}  // namespace
}  // namespace test
