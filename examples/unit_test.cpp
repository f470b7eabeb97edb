// Testing VR code with no headset, GPU or display: the test plays the user, through the simulator.

#include <gtest/gtest.h>

#include <vergence/session.hpp>
#include <vergence/simulator.hpp>

namespace {

using namespace std::chrono_literals;
using namespace vergence;

/// The code under test: a bow that is drawn with the trigger, and shoots when that is let go.
struct Bow {
    std::vector<glm::vec3> arrows;  ///< Where each left from.

    void update(const Frame& frame, Input& input) {
        const Controller& hand = frame.right();
        const auto motion = frame.motion(Role::right_hand);
        if (!hand.just_released(Alias::use) || hand.cancelled(Alias::use) || !motion) return;
        arrows.push_back(motion->pose.position);
        input.vibrate(Role::right_hand, 40ms);
    }
};

class BowTest : public testing::Test {
public:
    BowTest() {
        warn_if_failed(user->move(Role::right_hand, Pose{{0.1F, 1.5F, -0.3F}}));
        step();
        user->press(Role::right_hand, Control::trigger);
        step();
    }

    void step() { bow.update(session.next_frame().value(), session.input()); }

    std::shared_ptr<Simulator> user = Simulator::create().value();
    Session session = Session::open({.simulator = user}).value();
    Bow bow;
};

TEST_F(BowTest, LettingGoShootsAndKicks) {
    user->release(Role::right_hand, Control::trigger);
    step();
    EXPECT_EQ(bow.arrows, std::vector{glm::vec3(0.1F, 1.5F, -0.3F)});
    EXPECT_TRUE(user->vibration(Role::right_hand));
}

TEST_F(BowTest, TheSystemMenuNeverLoosesAnArrow) {
    user->set_focus(false);
    step();
    user->set_focus(true);
    step();
    user->release(Role::right_hand, Control::trigger);
    step();
    EXPECT_TRUE(bow.arrows.empty());
}

}  // namespace
