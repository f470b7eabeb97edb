#include <algorithm>
#include <array>
#include <csignal>
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "demo/ball.hpp"
#include "demo/props.hpp"
#include "demo/shapes.hpp"
#include "support/allocations.hpp"
#include "support/command.hpp"
#include "support/expect.hpp"
#include "support/monado.hpp"
#include "support/pictures.hpp"

namespace test {
namespace {

using namespace vergence;
using glm::vec3;
using Json = nlohmann::json;
using viewer::Ball;

vec3 vector_of(const Json& json) { return {json.at(0), json.at(1), json.at(2)}; }

/// A floor 8 m wide and 30 m long, with a wall of no thickness across it at z = -2.
viewer::Scene walled_floor() {
    viewer::Shape shape = viewer::rectangle({8, 30});
    shape += viewer::rectangle({8, 8}).turned(viewer::pi / 2, viewer::x_axis).moved({0, 0, -2});
    return viewer::scene_of(shape, {});
}

class Balls : public testing::Test {
public:
    /// Runs until something happens to the first, for at most 20 s.
    Ball::Change throw_first(vec3 velocity) {
        balls[0].let_go({.velocity = velocity});
        Ball::Change change = Ball::Change::none;
        for (int step = 0; step < 3600 && change == Ball::Change::none; ++step) {
            change = balls[0].advance(1.0F / 180, solids, balls);
            balls[1].advance(1.0F / 180, solids, balls);
        }
        return change;
    }

    viewer::Solids solids{walled_floor()};
    std::array<Ball, 2> balls{Ball({{0, 1, 0}}, 0.04F), Ball({{0.5F, 0.04F, 0}}, 0.04F)};
};

TEST_F(Balls, BounceOffAThinWallAndComeToRestWithoutAllocating) {
    const auto before = allocations();
    const Ball::Change change = throw_first({0, 0, -12});
    EXPECT_EQ(allocations(), before);
    EXPECT_EQ(change, Ball::Change::landed);
    EXPECT_GT(balls[0].pose().position.z, -1.9F);
    EXPECT_NEAR(balls[0].pose().position.y, 0.04F, 1e-3F);
}

TEST_F(Balls, ComeHomeFromOverTheEdge) {
    EXPECT_EQ(throw_first({9, 3, 0}), Ball::Change::returned);
    EXPECT_EQ(balls[0].pose().position, vec3(0, 1, 0));
}

TEST_F(Balls, ComeBackSoonFromAThrowThatWasAJumpInTracking) {
    EXPECT_EQ(throw_first({0, 900, 0}), Ball::Change::landed);
}

TEST_F(Balls, ComeHomeIfTheyNeverSettle) {
    balls[0].hold_at({{0, 1e5F, 0}});
    balls[0].let_go({});
    int seconds = 1;
    while (balls[0].advance(1.0F, solids, balls) == Ball::Change::none) ++seconds;
    EXPECT_EQ(seconds, 21);
    EXPECT_EQ(balls[0].pose().position, vec3(0, 1, 0));
}

TEST_F(Balls, KnockEachOtherAway) {
    balls[0].hold_at({{0, 0.04F, 0}});
    EXPECT_EQ(throw_first({2.5F, 0, 0}), Ball::Change::landed);
    EXPECT_GT(balls[1].pose().position.x, balls[0].pose().position.x + 0.1F);
}

TEST_F(Balls, DropWhatLayOnThem) {
    balls[0].hold_at({{0, 0.04F, 0}});
    balls[1] = Ball({{0, 0.12F, 0}}, 0.04F);
    EXPECT_EQ(throw_first({2, 0, 0}), Ball::Change::landed);
    EXPECT_NEAR(balls[1].pose().position.y, 0.04F, 1e-3F);
}

TEST(Props, AThrownBallLeavesFromWhereTheHandIsNowAndNotWhereItWas) {
    const viewer::Demo demo{.scene = walled_floor(), .loose_things = {{0, 0.04F}}, .door = {0}};
    viewer::Props props(demo);
    std::vector<viewer::PropEvent> events;
    constexpr ObjectId ball = viewer::Props::first_ball;
    props.hold({ball, {{0, 1, 0}}});
    props.react({InteractionEvent::Kind::released, Hand::left, ball, {{{0, 1, -0.1F}}, vec3(0, 0, -9)}}, events);
    EXPECT_EQ(props.pose_of(ball)->position, vec3(0, 1, -0.1F));
}

class Playing : public testing::Test {
public:
    /// Gives the left eye's last picture.
    Pixels view(Arguments arguments) const {
        arguments.insert(arguments.begin(), {"view", "--headless", "--eye-size", "128x128", "--msaa", "1", "--events",
                                             folder / "events", "--screenshot", folder / "shot.png"});
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return eye_of(load_png(folder / "shot.png"), Eye::left);
    }

    /// The whole lines so far.
    std::vector<Json> events() const {
        const std::string text = read_file(folder / "events");
        std::istringstream stream(text.substr(0, text.rfind('\n') + 1));
        std::vector<Json> lines;
        for (std::string line; std::getline(stream, line);) lines.push_back(Json::parse(line));
        return lines;
    }

    std::vector<Json> events(const char* key, const char* value) const {
        std::vector<Json> lines = events();
        std::erase_if(lines, [&](const Json& line) { return line.value(key, "") != value; });
        return lines;
    }

    /// What happened, in a few words each, without touches, moves and the pointer's passing.
    std::vector<std::string> story() const {
        std::vector<std::string> told;
        for (const Json& line : events()) {
            std::string words;
            for (const char* key : {"interaction", "prop", "menu", "transition"}) words += line.value(key, "");
            if (words.empty() || words.starts_with("pointer") || words.ends_with("touched") || words == "moved")
                continue;
            for (const char* key : {"by", "object", "result"}) {
                if (line.contains(key)) words += " " + line.value(key, "");
            }
            told.push_back(words);
        }
        return told;
    }

    TempFolder folder;
};

TEST_F(Playing, TheTourTriesEverything) {
    const Pixels last = view({"--tour"});
    std::vector<std::string> expected;
    const auto then = [&](std::initializer_list<const char*> lines) {
        expected.insert(expected.end(), lines.begin(), lines.end());
    };
    then({"grabbed right ball 4", "released right ball 4", "grabbed left ball 4", "released left ball 4",
          "landed ball 4"});
    then({"used right switch", "off switch", "unused right switch"});
    then({"grabbed right switch", "on switch", "detent right switch", "released right switch"});
    then({"pressed right button", "returned ball 4", "unpressed right button", "landed ball 4"});
    then({"grabbed right slider", "released right slider"});
    then({"grabbed right knob", "detent right knob", "released right knob"});
    then({"grabbed left planet", "grabbed right planet", "released left planet", "released right planet"});
    then({"grabbed right spyglass", "grabbed left spyglass", "released left spyglass", "released right spyglass"});
    then({"snapped right spyglass", "opened", "closed", "opened", "closed", "select right", "teleported right"});
    expected.insert(expected.end(), 6, "turned right");
    then({"select right door", "started", "fade_out", "fade_in", "finished ok"});
    then({"opened", "closed", "select right", "teleported right"});
    ASSERT_THAT(story(), testing::ElementsAreArray(expected));

    const Json thrown = events("interaction", "released").at(1);
    const vec3 landed = vector_of(events("prop", "landed").front()["position"]);
    EXPECT_GT(glm::length(vector_of(thrown["velocity"])), 2.0F);
    EXPECT_LT(landed.z, vector_of(thrown["position"]).z - 1.0F);
    EXPECT_NEAR(landed.y, 0.04F, 1e-3F);

    const Json leap = events("interaction", "teleported").front();
    EXPECT_LT(vector_of(leap["position"]).z, -1.0F);
    EXPECT_TRUE(close_to(vector_of(leap["head"]), vector_of(leap["position"]) + vec3(0, 1.6F, 0), 1e-3F));

    // The last leap is of 1.6 m forward, after a walk backward and a pull on the world.
    EXPECT_NEAR(vector_of(events("interaction", "teleported").back()["position"]).z, -0.2F, 0.1F);

    // The pavilion has daylight, and the observatory dusk with lanterns.
    const auto is_bright = [](Color pixel) { return pixel.r + pixel.g + pixel.b > 450; };
    EXPECT_GT(share_of(last, is_bright), 0.002F);
    EXPECT_LT(share_of(last, is_bright), 0.5F * share_of(view({}), is_bright));
}

TEST_F(Playing, TheSwitchPutsTheLampOut) {
    const auto is_glowing = [](Color pixel) { return pixel.r > 245 && pixel.g > 150; };
    const float lit = share_of(view({"--tour", "--until", "lamp-on"}), is_glowing);
    EXPECT_GT(lit, share_of(view({"--tour", "--until", "lamp-off"}), is_glowing) + 0.001F);
}

TEST_F(Playing, TheDoorOpensToAHandButNotWhileTheMenuIsUp) {
    view({"--script", folder.write("script", R"({"frame": 0, "right": {"position": [0, 1.1, 3.68]}}
        {"frame": 1, "right": {"pressed": ["button_two"]}}
        {"frame": 3, "right": {"pressed": [], "trigger": 1}}
        {"frame": 5, "right": {"pressed": ["button_two"], "trigger": 0}}
        {"frame": 7, "right": {"trigger": 1}}
        {"frame": 8}
)")});
    EXPECT_THAT(story(), testing::ElementsAre("opened", "closed", "used right door", "started", "fade_out",
                                              "unused right door"));
}

TEST_F(Playing, TheTourRefusesWhatWouldLeadItAstray) {
    for (const Arguments& arguments : {Arguments{"view", "--tour", "--until", "nowhere"},
                                       {"view", "--until", "arc"},
                                       {"view", "--tour", "scene.glb"},
                                       {"view", "--tour", "--runtime", "openxr"}}) {
        EXPECT_EQ(run(arguments).status, 2) << arguments.back();
    }
}

TEST_F(Playing, NoTeleportGoesThroughAWall) {
    // Two rooms under one ceiling, with the wall between them at z = -2.
    const std::array<float, 12> square{-8, -8, 0, 8, -8, 0, -8, 8, 0, 8, 8, 0};
    folder.write("square.bin", {reinterpret_cast<const char*>(square.data()), sizeof square});
    const auto rooms = folder.write("rooms.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2]}],
        "nodes": [{"mesh": 0, "rotation": [-0.7071068, 0, 0, 0.7071068]}, {"mesh": 0, "translation": [0, 0, -2]},
                  {"mesh": 0, "rotation": [0.7071068, 0, 0, 0.7071068], "translation": [0, 3, 0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
        "buffers": [{"uri": "square.bin", "byteLength": 48}], "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}]})");

    std::string script = "{\"version\": 1, \"refresh_hz\": 10}\n";
    int frame = 0;
    const auto point = [&](float head_z, float hand_z, float degrees_up) {
        const glm::quat turn = glm::angleAxis(glm::radians(degrees_up), viewer::x_axis);
        Json line{{"head", {{"position", {0, 1.6, head_z}}}},
                  {"right", {{"position", {0, 1.3, hand_z}}, {"orientation", {turn.x, 0, 0, turn.w}}}}};
        for (const bool pressed : {false, true, true, false, false, false, false}) {
            line["frame"] = frame++;
            line["right"]["pressed"] = pressed ? Json{"pad"} : Json::array();
            script += line.dump() + "\n";
        }
    };
    point(0, -0.3F, 0);        // At the far room's floor.
    point(0, -0.3F, 70);       // Over the wall.
    point(-1.8F, -2.2F, -45);  // With the hand through it.
    point(-1.5F, -1.9F, -90);  // At its very foot.
    point(0, -0.3F, -45);
    view({rooms, "--start", "0,0,0", "--script", folder.write("script", script)});

    EXPECT_EQ(events("interaction", "select").size(), 5U);
    const std::vector<Json> leaps = events("interaction", "teleported");
    ASSERT_EQ(leaps.size(), 1U);
    EXPECT_TRUE(close_to(vector_of(leaps[0]["head"]), {0, 1.6F, -1.41F}, 0.02F));
}

TEST_F(Playing, OnMonadoTheUserGrabsThrowsAndTeleports) {
    monado::Remote remote;
    monado::WireController& hand = remote.state.hands.right;
    folder.write("events", "");
    Process program(command({"view", "--runtime", "openxr", "--headless", "--start", "0,0,0", "--scale", "50", "--msaa",
                             "1", "--events", folder / "events"}));
    const auto until = [&](const char* key, const char* value) {
        const std::size_t before = events(key, value).size();
        remote.send();
        if (!eventually([&] { return events(key, value).size() > before; })) throw std::runtime_error(value);
        return events(key, value).back();
    };
    hand.pose = Pose{{0.67F, 0.95F, -1.13F}};
    until("interaction", "touched");
    hand.squeeze = hand.squeeze_force = 1;
    EXPECT_EQ(until("interaction", "grabbed")["object"], "ball 4");

    // The trigger only tells that the swing has been seen for some frames.
    hand.pose = Pose{{-0.5F, 1.3F, 0}, glm::angleAxis(-0.8F, viewer::x_axis)};
    hand.velocity = {0, 1, -1.5F};
    for (int pull = 0; pull < 3; ++pull) {
        hand.trigger = 1;
        until("interaction", "used");
        hand.trigger = 0;
        until("interaction", "unused");
    }
    hand.squeeze = hand.squeeze_force = 0;
    EXPECT_TRUE(close_to(vector_of(until("interaction", "released")["velocity"]), hand.velocity, 0.01F));
    ASSERT_TRUE(eventually([&] { return !events("prop", "landed").empty(); }));
    EXPECT_LT(vector_of(events("prop", "landed").front()["position"]).z, -0.8F);

    hand.velocity = {};
    hand.stick_button.click = true;
    until("alias", "pointer");
    hand.stick_button.click = false;
    const Json leap = until("interaction", "teleported");
    EXPECT_LT(vector_of(leap["position"]).z, -0.5F);
    EXPECT_TRUE(close_to(vector_of(leap["head"]), vector_of(leap["position"]) + vec3(0, 1.6F, 0), 1e-3F));
    EXPECT_EQ(program.stop(SIGINT).status, 0);
}

}  // namespace
}  // namespace test
