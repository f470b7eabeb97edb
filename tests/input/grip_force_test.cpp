#include <cmath>

#include "input/hands.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace test {
namespace {

using namespace vergence;

std::string squeeze(Hands& hands, float travel, float force) {
    return hands.set({.grip = travel, .grip_force = force});
}

TEST(GripForce, RestingFingersDoNotPressAndOnlyOpeningTheHandReleases) {
    Hands hands;
    EXPECT_EQ(squeeze(hands, 1, 0.1F), "grip touch, grip hairline_on, grip axis");
    EXPECT_EQ(hands.input.right().grip(), 1.0F);
    EXPECT_EQ(hands.input.right().grip_force(), 0.1F);
    EXPECT_EQ(squeeze(hands, 1, 0.29F), "");
    EXPECT_EQ(squeeze(hands, 1, 0.3F), "grip press, grab on, grip click");
    EXPECT_EQ(squeeze(hands, 1, 0), "");
    EXPECT_EQ(squeeze(hands, 0.4F, 0), "grip unclick, grip release, grab off, grip hairline_off, grip axis");
    EXPECT_EQ(squeeze(hands, 1, NAN), "grip hairline_on, grip axis");
    EXPECT_EQ(hands.input.right().grip_force(), 0.0F);
}

TEST(GripForce, WithNoneTheTravelPresses) {
    Hands hands;
    EXPECT_EQ(hands.set({.grip = 0.6F}), "grip touch, grip hairline_on, grip press, grab on, grip axis");
    EXPECT_FALSE(hands.input.right().grip_force());
}

TEST(GripForce, WhenFocusComesBackOnlyASqueezeMustBeLetGoFirst) {
    for (const float force : {0.1F, 0.8F}) {
        Hands hands;
        hands.focused = false;
        squeeze(hands, 1, force);
        EXPECT_EQ(hands.input.right().grip_force(), 0.0F);
        hands.focused = true;
        EXPECT_FALSE(has(hands.step(), "press"));
        EXPECT_EQ(has(squeeze(hands, 1, 0.9F), "press"), force == 0.1F);
    }
}

TEST(GripForce, ItsThresholdCanBeSet) {
    Hands hands;
    const TempFolder folder;
    must(hands.input.load_bindings(folder.write("b.json", R"({"version": 1, "thresholds": {"grip_force_on": 0.6}})")));
    hands.step();
    EXPECT_FALSE(has(squeeze(hands, 1, 0.5F), "press"));
    EXPECT_TRUE(has(squeeze(hands, 1, 0.6F), "press"));
    EXPECT_TRUE(
        fails_with(hands.input.set_tuning({.grip_force_on = NAN}), ErrorCode::invalid_argument, "grip_force_on"));
}

}  // namespace
}  // namespace test
