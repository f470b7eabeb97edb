#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "check/scrubber.hpp"
#include "support/command.hpp"

namespace test {
namespace {

using Json = nlohmann::ordered_json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;

/// The checks that had this result.
std::vector<std::string> with(const Outcome& outcome, const char* result) {
    const Json report = Json::parse(outcome.out);
    std::vector<std::string> names;
    for (const auto& [name, finding] : report["checks"].items()) {
        if (finding["result"] == result) names.push_back(name);
    }
    return names;
}

void expect_pass(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(with(outcome, "failed"), IsEmpty());
    EXPECT_THAT(with(outcome, "passed"),
                IsSupersetOf({"connection", "tracking", "target array", "target multisampled", "overlay flat",
                              "overlay curved", "fade", "transition", "controllers", "sampling", "recording"}));
}

/// Of two hands, one pulls its trigger again and again.
std::string pulling(const char* hand) {
    std::string script = R"({"frame": 0, "left": {"position": [-0.2, 1.3, -0.4]}, )"
                         R"("right": {"position": [0.2, 1.3, -0.4]}})"
                         "\n";
    for (int frame = 1; frame < 5000; ++frame)
        script += R"({"frame": )" + std::to_string(frame) + R"(, ")" + hand + R"(": {"trigger": )" +
                  std::to_string(frame % 2) + "}}\n";
    return script;
}

Outcome check_simulator(const std::string& script, Arguments more = {}) {
    const TempFolder folder;
    more.insert(more.begin(), {"check", "--json", "--eye-size", "64x64", "--script", folder.write("user", script)});
    return run(more);
}

const std::vector<std::string> questions{"seen upright",     "seen by each eye", "seen in colour",
                                         "seen steady",      "seen curved",      "seen fading",
                                         "seen passthrough", "seen following",   "felt vibrating"};

TEST(Check, PassesOnTheSimulatorAndLeavesTheEyesAlone) {
    const Outcome outcome = check_simulator(pulling("right"), {"--headless"});
    expect_pass(outcome);
    EXPECT_THAT(with(outcome, "skipped"), IsSupersetOf(questions));
    EXPECT_THAT(Json::parse(outcome.out)["checks"]["eye gaze"]["detail"].get<std::string>(), HasSubstr("private"));
}

TEST(Check, PassesOnMonado) { expect_pass(run({"check", "--headless", "--json"})); }

TEST(Check, TheRightTriggerSaysYes) {
    const Outcome outcome = check_simulator(pulling("right"));
    expect_pass(outcome);
    EXPECT_THAT(with(outcome, "passed"), IsSupersetOf(questions));
    EXPECT_THAT(Json::parse(outcome.out)["checks"]["eye gaze"]["detail"].get<std::string>(), Not(HasSubstr("private")));
}

TEST(Check, TheLeftTriggerSaysNo) {
    const Outcome outcome = check_simulator(pulling("left"));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(with(outcome, "failed"), questions);
    EXPECT_THAT(Json::parse(outcome.out)["checks"]["eye gaze"]["detail"].get<std::string>(), HasSubstr("private"));
}

TEST(Check, TheTerminalAnswersToo) {
    const Outcome outcome = Process({"sh", "-c", R"(printf 'Yes\r\nwhat?\n\n no\ns\ns\ns\ns\ns\ns\n' | "$0" "$@")",
                                     VERGENCE_COMMAND, "check", "--json", "--runtime", "sim", "--eye-size", "64x64"})
                                .wait();
    EXPECT_THAT(with(outcome, "passed"), testing::Contains("seen upright"));
    EXPECT_THAT(with(outcome, "failed"), ElementsAre("seen by each eye"));
}

TEST(Check, WithNoRuntimeItStillReports) {
    const Outcome outcome = run({"check", "--headless"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, testing::ContainsRegex("connection +FAILED: "));
}

TEST(Check, AnErrorNamesNoHomeOrUser) {
    const Outcome outcome =
        Process({"env", "HOME=/home/ada", "USER=ada", VERGENCE_COMMAND, "check", "--script", "/home/ada/Ada.jsonl"})
            .wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("FAILED: <home>/<user>.jsonl"));
}

TEST(Check, ScrubbingLeavesOtherWordsWhole) {
    check::Scrubber scrubber({.users = {"al", ""}, .homes = {"/srv/Zoë/", "/", ""}, .host = "attic.example.org"});
    scrubber.add_serial("LHR-0A1B");
    EXPECT_EQ(scrubber.scrub("AL failed to allocate /srv/Zoë/a for Zoë on attic, ATTIC.example.org: xlhr-0a1b_al2"),
              "<user> failed to allocate <home>/a for <user> on <host>, <host>: x<serial>_<user>2");
}

#ifdef PLANTED_FAULTS
Outcome check_steamvr(const std::string& planted) {
    const std::string folder = STEAMVR_MOCK;
    const char* sanitizer = std::getenv("ASAN_OPTIONS");
    return Process({"env", "VR_OVERRIDE=" + folder, "VR_CONFIG_PATH=" + folder, "VR_LOG_PATH=" + folder,
                    "LD_PRELOAD=" + std::string(PLANTED_FAULTS), "USER=lovelace", "HOME=/home/lovelace",
                    "ASAN_OPTIONS=verify_asan_link_order=0:" + std::string(sanitizer != nullptr ? sanitizer : ""),
                    planted, VERGENCE_COMMAND, "check", "--headless", "--json", "--runtime", "openvr"})
        .wait();
}

TEST(Check, PassesOnTheSteamVrMockAndNamesNobody) {
    const Outcome outcome =
        check_steamvr("PLANTED_MODEL=LHR-0A1B2C3D LHR-FFEE0011 /home/lovelace/x Lovelace " + cli::identity().host);
    expect_pass(outcome);
    EXPECT_THAT(with(outcome, "not offered"), testing::Contains("passthrough"));
    EXPECT_EQ(Json::parse(outcome.out)["system"]["headset"], "<serial> <serial> <home>/x <user> <host>");
    EXPECT_THAT(outcome.out + outcome.err, Not(testing::ContainsRegex("LHR-|ovelace")));
}

TEST(Check, FailsOnARuntimeThatSwapsTheEyes) {
    const Outcome outcome = check_steamvr("PLANTED_FAULT=swapped eyes");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(with(outcome, "failed"), ElementsAre("tracking"));
}

TEST(Check, FailsOnADriverThatDrawsBothEyesIntoOneLayer) {
    const Outcome outcome = check_steamvr("PLANTED_FAULT=one layer");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(with(outcome, "failed"), ElementsAre("target array"));
}
#endif

}  // namespace
}  // namespace test
