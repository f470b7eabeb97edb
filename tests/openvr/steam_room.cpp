#include "openvr/steam_room.hpp"

#include <cstdlib>

#include <gtest/gtest.h>

#include "openvr/mock/steamvr.hpp"

namespace test {
namespace {

using namespace vergence;

class SteamRoom final : public Room {
public:
    SteamRoom() {
        // With all three, Valve's library reads no registry.
        for (const char* variable : {"VR_OVERRIDE", "VR_CONFIG_PATH", "VR_LOG_PATH"}) setenv(variable, STEAMVR_MOCK, 1);
        steam_ = {};
    }

    ~SteamRoom() override {
        for (const std::string& rule : steam_.broken_rules) ADD_FAILURE() << rule;
        EXPECT_FALSE(steam_.connection) << "VR_Shutdown was not called";
    }

    void choose(SessionOptions& options) const override { options.runtime = RuntimeKind::openvr; }

    void move(Role role, const Motion& motion) override {
        steamvr::Device& device = role == Role::head ? steam_.devices[0] : device_in(hand_of(role).value());
        device.pose = to_matrix(motion.pose);
        device.velocity = motion.velocity.value_or(glm::vec3(0.0F));
        device.angular_velocity = motion.angular_velocity.value_or(glm::vec3(0.0F));
    }

    void set_connected(Hand hand, bool connected) override { device_in(hand).connected = connected; }
    void set_trigger(Hand hand, float travel) override { device_in(hand).inputs["trigger/pull"] = {travel, 0}; }

    /// With no event, as some drivers do it.
    void set_eye_distance(float metres) override { steam_.set_eye_distance(metres); }

    void recenter() override {
        const glm::mat4& head = steam_.devices[0].pose;
        steam_.seat = to_matrix(levelled({head[3], glm::quat_cast(head)}));
        steam_.tell(vr::VREvent_SeatedZeroPoseReset);
    }

    void kill_runtime() override {
        steam_.kill();
        steam_.can_be_started = false;
    }

    void start_runtime() override { steam_.running = true; }
    Pixels look() override { return steam_.look(); }

private:
    steamvr::Device& device_in(Hand hand) { return steam_.devices.at(steam_.hands.at(static_cast<std::size_t>(hand))); }

    steamvr::World& steam_ = steamvr::world();
};

}  // namespace

std::unique_ptr<Room> steam_room() { return std::make_unique<SteamRoom>(); }

}  // namespace test
