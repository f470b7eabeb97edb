#include "openvr/steam_room.hpp"

#include <cstdlib>
#include <filesystem>

#include <gtest/gtest.h>

#include "openvr/mock/steamvr.hpp"
#include "support/files.hpp"

namespace test {
namespace {

using namespace vergence;

class SteamRoom final : public Room {
public:
    explicit SteamRoom(const steamvr::Quirks& quirks) {
        // With all three, Valve's library reads no registry.
        for (const char* variable : {"VR_OVERRIDE", "VR_CONFIG_PATH", "VR_LOG_PATH"}) setenv(variable, STEAMVR_MOCK, 1);
        setenv("XDG_STATE_HOME", (folder_ / "state").c_str(), 1);
        if (quirks.is_xrizer) {
            std::filesystem::create_directory_symlink(STEAMVR_MOCK, folder_ / "xrizer");
            setenv("VR_OVERRIDE", (folder_ / "xrizer").c_str(), 1);
        }
        steam_ = {};
        steam_.quirks = quirks;
    }

    ~SteamRoom() override {
        for (const std::string& rule : steam_.broken_rules) ADD_FAILURE() << rule;
        EXPECT_FALSE(steam_.connection) << "VR_Shutdown was not called";
    }

    void choose(SessionOptions& options) const override { options.runtime = RuntimeKind::openvr; }

    void move(Role role, const Motion& motion) override {
        const auto locked = steamvr::lock();
        steamvr::Device& device = role == Role::head ? steam_.devices[0] : device_in(hand_of(role).value());
        device.pose = to_matrix(motion.pose);
        device.velocity = motion.velocity.value_or(glm::vec3(0.0F));
        device.angular_velocity = motion.angular_velocity.value_or(glm::vec3(0.0F));
    }

    void set_connected(Hand hand, bool connected) override {
        const auto locked = steamvr::lock();
        device_in(hand).connected = connected;
    }

    void set_trigger(Hand hand, float travel) override { device_in(hand).inputs["trigger/pull"] = {travel, 0}; }

    /// With no event, as some drivers do it.
    void set_eye_distance(float metres) override { steam_.set_eye_distance(metres); }

    void recenter() override {
        const glm::mat4& head = steam_.devices[0].pose;
        steam_.seat = to_matrix(levelled({head[3], glm::quat_cast(head)}));
        steam_.tell(vr::VREvent_SeatedZeroPoseReset);
    }

    void kill_runtime() override {
        const auto locked = steamvr::lock();
        steam_.kill();
        steam_.can_be_started = false;
    }

    void start_runtime() override {
        const auto locked = steamvr::lock();
        steam_.running = true;
    }

    Pixels look() override { return steam_.look(); }

private:
    steamvr::Device& device_in(Hand hand) { return steam_.devices.at(steam_.hands.at(static_cast<std::size_t>(hand))); }

    TempFolder folder_;
    steamvr::World& steam_ = steamvr::world();
};

}  // namespace

std::unique_ptr<Room> steam_room() { return std::make_unique<SteamRoom>(steamvr::Quirks{}); }

std::unique_ptr<Room> quirky_steam_room() {
    return std::make_unique<SteamRoom>(steamvr::Quirks{.manifest_refusals = 1,
                                                       .queues_pulses = true,
                                                       .no_compositor_in_background = true,
                                                       .dies_silently = true,
                                                       .refuses_half_floats = true,
                                                       .is_xrizer = true});
}

}  // namespace test
