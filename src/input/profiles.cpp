#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "input/profile_table.hpp"

namespace vergence::detail::profile_table {
namespace {

constexpr std::array<std::pair<Control, Part Parts::*>, 7> part_for_control{{
    {Control::trigger, &Parts::trigger},
    {Control::grip, &Parts::grip},
    {Control::pad, &Parts::pad},
    {Control::pad2, &Parts::pad2},
    {Control::button_one, &Parts::button_one},
    {Control::button_two, &Parts::button_two},
    {Control::start_menu, &Parts::start_menu},
}};

Layout layout(const Parts& parts, Hand side) {
    Layout result{.haptics = !parts.motor[side].empty(), .grip_force = parts.grip.has(value) && parts.grip.has(force)};
    for (const auto& [control, member] : part_for_control) {
        const Part& part = parts.*member;
        if (part.names[side].empty()) continue;
        result.controls |= mask_of(control);
        if (control == Control::pad) result.controls |= dpad_controls;
        if (part.has(touch)) result.touch_sensors |= mask_of(control);
        if (part.has(click)) result.switches |= mask_of(control) & analog_controls;
        if (part.has(stick)) result.sticks |= mask_of(control);
    }
    return result;
}

std::vector<UserPath> tracker_paths() {
    std::vector<UserPath> result;
    for (auto index = static_cast<std::size_t>(Role::handheld_object); index < role_count; ++index) {
        const auto role = static_cast<Role>(index);
        result.push_back({.role = role,
                          .text = fmt::format("/user/vive_tracker_htcx/role/{}", name(role)),
                          .recent = role >= Role::left_wrist});
    }
    return result;
}

std::vector<UserPath> hand_paths(std::string left, std::string right) {
    return {{Role::left_hand, Hand::left, std::move(left)}, {Role::right_hand, Hand::right, std::move(right)}};
}

}  // namespace

std::vector<UserPath> user_paths(Mount mount) {
    switch (mount) {
    case Mount::hand: return hand_paths("/user/hand/left", "/user/hand/right");
    case Mount::htc_hand: return hand_paths("/user/hand_htc/left", "/user/hand_htc/right");
    case Mount::gamepad: return hand_paths("/user/gamepad", "/user/gamepad");
    case Mount::tracker: return tracker_paths();
    }
    return {};
}

std::vector<Binding> bindings(const Row& row, Hand side, PalmPath palm) {
    std::vector<Binding> result;
    for (const auto& entry : part_for_control) {
        const Control control = entry.first;
        const Part& part = row.parts.*entry.second;
        if (part.names[side].empty()) continue;
        const auto bind = [&](unsigned traits, std::string_view suffix, Signal signal) {
            if (!part.has(traits)) return;
            result.push_back(
                {signal, control, fmt::format("/input/{}{}", part.names[side], suffix), part.has(reserved)});
        };
        const bool is_analog = contains(analog_controls, control);
        bind(stick | trackpad, "", Signal::position);
        bind(value, "/value", Signal::travel);
        bind(click, "/click", is_analog ? Signal::travel : Signal::press);
        bind(force, "/force", is_analog && !part.has(value) ? Signal::travel : Signal::force);
        bind(touch, "/touch", Signal::touch);
    }

    const bool has_pose = row.kind != ProfileKind::gamepad;
    const bool points = has_pose && row.kind != ProfileKind::tracker;
    if (has_pose) result.push_back({.signal = Signal::grip_pose, .component = "/input/grip/pose"});
    if (points) result.push_back({.signal = Signal::aim_pose, .component = "/input/aim/pose"});
    if (points && palm != PalmPath::none) {
        result.push_back({.signal = Signal::palm_pose,
                          .component = palm == PalmPath::core ? "/input/grip_surface/pose" : "/input/palm_ext/pose"});
    }
    if (const std::string_view motor = row.parts.motor[side]; !motor.empty())
        result.push_back({.signal = Signal::haptic, .component = fmt::format("/output/{}", motor)});
    return result;
}

const Profile& profile_of(const Row& row) { return profiles()[static_cast<std::size_t>(&row - rows().data())]; }

}  // namespace vergence::detail::profile_table

namespace vergence {

std::span<const Profile> profiles() {
    using namespace detail::profile_table;
    static const std::vector<Profile> all = [] {
        std::vector<Profile> derived;
        std::ranges::transform(rows(), std::back_inserter(derived), [](const Row& row) {
            return Profile{
                row.path, row.name, row.kind, {layout(row.parts, Hand::left), layout(row.parts, Hand::right)}};
        });
        return derived;
    }();
    return all;
}

const Profile* find_profile(std::string_view path) {
    const auto all = profiles();
    const auto found = std::ranges::find(all, path, &Profile::path);
    return found == all.end() ? nullptr : &*found;
}

}  // namespace vergence
