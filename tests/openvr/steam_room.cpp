#include "openvr/steam_room.hpp"

#include <map>

#include <gtest/gtest.h>

#include <vergence/utf8.hpp>

#include "openvr/mock/steamvr.hpp"
#include "platform/environment.hpp"
#include "support/files.hpp"
#include "support/system.hpp"

namespace test {
namespace {

using namespace vergence;

class SteamRoom final : public Room {
public:
    explicit SteamRoom(const steamvr::Quirks& quirks) {
        // With all three, Valve's library reads no registry.
        for (const char* name : {"VR_OVERRIDE", "VR_CONFIG_PATH", "VR_LOG_PATH"}) set(name, mock_folder());
        if (quirks.is_xrizer) set("VR_OVERRIDE", mock_folder() / "xrizer" / "..");
        set("VR_PATHREG_OVERRIDE", folder_ / "no registry");
        set(state_variable, folder_ / utf8_path("测试 é"));
        steam_ = {};
        steam_.quirks = quirks;
    }

    ~SteamRoom() override {
        for (const std::string& rule : steam_.broken_rules) ADD_FAILURE() << rule;
        EXPECT_FALSE(steam_.connection) << "VR_Shutdown was not called";
        for (const auto& [name, value] : variables_before_)
            set_variable(name.c_str(), value.empty() ? nullptr : value.c_str());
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
    /// Until the room goes, since many cases share a process under Wine.
    void set(const char* name, const std::filesystem::path& value) {
        variables_before_.try_emplace(name, detail::environment_variable(name));
        set_variable(name, to_utf8(value).c_str());
    }

    steamvr::Device& device_in(Hand hand) { return steam_.devices.at(steam_.hands.at(static_cast<std::size_t>(hand))); }

    TempFolder folder_;
    std::map<std::string, std::string> variables_before_;
    steamvr::World& steam_ = steamvr::world();
};

}  // namespace

std::filesystem::path mock_folder() { return std::filesystem::absolute(utf8_path(STEAMVR_MOCK)); }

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
