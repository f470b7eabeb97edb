#pragma once

#include <filesystem>
#include <string>

#include <vergence/settings_menu.hpp>
#include <vergence/simulator.hpp>

#include "session/program.hpp"
#include "support/files.hpp"

namespace test {

inline constexpr vergence::Role hand = vergence::Role::right_hand;
inline const vergence::Pose sitting{{0.4F, 1.2F, 0.3F}, vergence::from_yaw(0.5F)};

/// A simulated user with a laser, in a program whose interface is `interface`.
class User : public testing::Test, public Program {
public:
    explicit User(const vergence::SimulatorOptions& options = {.eye_size = vergence::Extent{160, 160},
                                                               .hidden_area = false})
        : Program(simulated_room()), simulator(must(vergence::Simulator::create(options))) {
        picture = [](const vergence::View&) { return std::vector<Painter::Patch>{{{}, mid_grey}}; };
        must(simulator->move(vergence::Role::head, sitting));
        look_away();
    }

    void start_session() {
        session.reset();
        session = must(vergence::Session::open({.graphics = device.graphics(), .simulator = simulator}));
    }

    void run(int frames = 1, const vergence::DesktopKeys& keys = {}) {
        run_until([&](const vergence::Frame& frame) {
            interface(frame, keys);
            head = frame.motion(vergence::Role::head).value().pose;
            head_in_room = frame.rig().to_tracking(head);
            if (!frame.views().empty()) eye_size = frame.views()[0].target.size;
            uses += frame.right().just_pressed(vergence::Alias::use) ? 1 : 0;
            return --frames == 0;
        });
    }

    /// At a point in tracking space.
    void aim(std::optional<glm::vec3> point, vergence::Role with = hand) {
        const vergence::Pose real_head = simulator->pose(vergence::Role::head);
        const glm::vec3 target = real_head * inverse(head_in_room) * point.value();
        const glm::vec3 from = real_head * glm::vec3(with == hand ? 0.2F : -0.2F, -0.3F, -0.3F);
        must(simulator->move(with,
                             vergence::Pose{from, glm::quatLookAt(glm::normalize(target - from), glm::vec3(0, 1, 0))}));
        run();
    }

    void look_away() {
        must(simulator->move(hand, sitting * vergence::Pose{{0.2F, -0.3F, 0.3F}, vergence::from_yaw(3.0F)}));
    }

    void tap(vergence::Control control, vergence::Role with = hand) {
        simulator->press(with, control);
        run();
        simulator->release(with, control);
        run(2);
    }

    std::shared_ptr<vergence::Simulator> simulator;
    std::function<void(const vergence::Frame&, const vergence::DesktopKeys&)> interface;
    vergence::Pose head;  ///< In the world.
    vergence::Pose head_in_room;
    vergence::Extent eye_size;
    int uses = 0;
};

class Menu : public User {
public:
    Menu() {
        interface = [this](const vergence::Frame& frame, const vergence::DesktopKeys& keys) {
            must(menu->update(*session, frame, keys));
            story += menu->just_opened() ? "opened " : menu->just_closed() ? "closed " : "";
        };
        restart();
        tap(vergence::Control::button_two);
    }

    void restart() {
        menu.reset();
        start_session();
        must(session->set_adaptive_resolution({.user_can_switch = true}));
        menu = must(vergence::SettingsMenu::create(*session, {.file = file}));
        run(2);
    }

    void click(std::string_view item, float along = 0.5F) {
        aim(menu->place_of(item, along));
        tap(vergence::Control::trigger);
    }

    void type(std::string_view item, const std::string& text, bool enter = true) {
        click(item);
        run(1, {.text = text});
        run(1, {.enter = enter});
        run();
    }

    const vergence::Settings& settings() const { return menu->settings(); }
    vergence::Overlay overlay() const { return session->find_overlay("vergence.menu").value(); }

    TempFolder folder;
    std::filesystem::path file = folder / "settings.json";
    std::optional<vergence::SettingsMenu> menu;
    std::string story;
};

}  // namespace test
