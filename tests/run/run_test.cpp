#include <gmock/gmock.h>

#include "support/command.hpp"
#include "support/pictures.hpp"

namespace test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Run : public testing::Test {
public:
    std::string file(const char* name) const { return (folder / name).string(); }

    TempFolder folder;
    std::string script = folder
                             .write("pull.jsonl", R"({"frame": 0, "right": {"position": [0.2, 1.3, -0.4]}}
{"frame": 3, "right": {"trigger": 1, "grip": 1}}
{"frame": 5, "right": {"position": [0.2, 1.34, -0.4]}}
{"frame": 7, "right": {"position": [1.2, 1.34, -0.4]}}
{"frame": 9}
)")
                             .string();
};

TEST_F(Run, PlaysAScriptInAProgramInCAndKeepsItsPictureEventsAndRecording) {
    const Outcome outcome =
        run({"run", "--headless", "--script", script, "--eye-size", "64x48", "--screenshot", file("end.png"),
             "--events", file("events.jsonl"), "--record", file("again.jsonl"), "--", HELLO});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("right trigger"), HasSubstr("10 frames")));
    const vergence::Pixels picture = load_png(folder / "end.png");
    EXPECT_EQ(picture.size, (vergence::Extent{128, 48}));
    EXPECT_GT(share_of(picture, [](Color color) { return color.r > 2 * color.b + 20; }), 0.02F);
    const std::string events = read_file(folder / "events.jsonl");
    EXPECT_THAT(events, HasSubstr(R"({"frame": 3, "hand": "right", "control": "trigger", "event": "press")"));

    EXPECT_EQ(run({"run", "--headless", "--script", file("again.jsonl"), "--events", file("twice.jsonl"), "--", HELLO})
                  .status,
              0);
    EXPECT_EQ(read_file(folder / "twice.jsonl"), events);
    EXPECT_THAT(run({"run", "--headless", "--script", script, "--frames", "2", "--", HELLO}).out,
                AllOf(HasSubstr("2 frames"), Not(HasSubstr("trigger"))));
}

TEST_F(Run, ThePoseLogLetsGoAtAJump) {
    const std::string rows = run({"run", "--headless", "--script", script, "--", POSE_LOG}).out;
    EXPECT_THAT(rows, AllOf(HasSubstr(",400.0,0.0,320.0,1,following"), HasSubstr(",400.0,0.0,320.0,0,jumped")));
    EXPECT_EQ(rows.find("following", rows.find("jumped")), std::string::npos);
}

TEST_F(Run, GivesTheProgramsStatusAndLeavesItsArgumentsAlone) {
    const auto of_vergence = [](Arguments words) {
        Arguments all{"run", "--runtime", "sim", "--headless", "--"};
        for (std::string& word : command(std::move(words))) all.push_back(std::move(word));
        return run(all);
    };
    const Outcome bad = of_vergence({"view", "--msaa", "a \"b\" $c"});
    EXPECT_EQ(bad.status, 2);
    EXPECT_THAT(bad.err, HasSubstr("a \"b\" $c"));
    EXPECT_THAT(of_vergence({"info"}).out, HasSubstr("simulator"));
}

TEST_F(Run, RefusesBadUseBeforeTheProgramStartsAndLosesNothing) {
    const auto is_refused = [](Arguments words, int status, const char* cause) {
        words.insert(words.begin(), "run");
        const Outcome outcome = run(std::move(words));
        EXPECT_EQ(outcome.status, status) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(outcome.out, "");
    };
    const std::string old = folder.write("old.jsonl", "kept").string();
    is_refused({}, 2, "name the program");
    is_refused({HELLO}, 2, "put -- before");
    is_refused({"--script", script, "--record", script, "--", HELLO}, 2, "written over");
    is_refused({"--record", old, "--", HELLO, old}, 2, "one of the program's arguments");
    is_refused({"--script", old, "--", HELLO}, 1, "old.jsonl:1:");
    is_refused({"--headless", "--script", script, "--events", old, "--", file("missing")}, 1, "cannot start");
    EXPECT_EQ(read_file(old), "kept");

    const Outcome blind =
        run({"run", "--headless", "--script", script, "--screenshot", file("none.png"), "--", POSE_LOG});
    EXPECT_EQ(blind.status, 1);
    EXPECT_THAT(blind.err, HasSubstr("a session with graphics"));
}

TEST_F(Run, RecordsAProgramOnMonado) {
    const Outcome outcome = run({"run", "--frames", "20", "--record", file("real.jsonl"), "--", POSE_LOG});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(read_file(folder / "real.jsonl"), AllOf(HasSubstr("Monado: Remote HMD"), HasSubstr(R"("frame":19)")));
}

}  // namespace
}  // namespace test
