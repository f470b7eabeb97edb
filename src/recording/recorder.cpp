#include "recording/recorder.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

#include <fmt/core.h>
#include <glm/common.hpp>

#include "base/json.hpp"
#include "recording/script.hpp"
#include "recording/script_line.hpp"

namespace vergence::detail {
namespace {

/// Appends JSON, with commas where they belong. Numbers are the shortest that read back as the same float.
class Writer {
public:
    explicit Writer(std::string& text) : text_(text) {}

    Writer& key(std::string_view name) { return add("\"{}\":", name); }
    Writer& open(char bracket) { return add("{}", bracket); }
    void close(char bracket) { text_ += bracket; }

    void value(bool flag) { add("{}", flag); }
    void value(float number) { add("{}", number); }
    void value(std::string_view plain_word) { add("\"{}\"", plain_word); }
    void value(TrackingStatus status) { value(name(status)); }
    void value(JointSource source) { value(joint_source_names.at(static_cast<std::size_t>(source))); }
    void value(const Profile* profile) { value(profile->path); }
    void value(glm::vec2 v) { add("[{},{}]", v.x, v.y); }
    void value(glm::quat q) { add("[{},{},{},{}]", q.x, q.y, q.z, q.w); }

    void value(glm::vec3 v) {
        v = glm::clamp(v, -max_script_metres, max_script_metres);
        add("[{},{},{}]", v.x, v.y, v.z);
    }

    void value(const Pose& pose) {
        open('{').key("position").value(pose.position);
        key("orientation").value(pose.orientation);
        close('}');
    }

    void value(const HandJoints& hand) {
        open('[');
        for (const Joint& joint : hand.joints) {
            open('[').value(joint.pose.position);
            value(joint.pose.orientation);
            value(joint.radius);
            close(']');
        }
        close(']');
    }

    void value(ControlMask mask) {
        open('[');
        for (std::size_t index = 0; index < control_count; ++index) {
            if (const auto control = static_cast<Control>(index); contains(mask, control)) value(name(control));
        }
        close(']');
    }

    template <class T>
    void value(const std::optional<T>& maybe) {
        maybe ? value(*maybe) : void(add("null"));
    }

    /// Writes `now`, and makes `known` the same, unless it already is.
    template <class T>
    bool update(std::string_view name, T& known, const T& now) {
        if (known == now) return false;
        key(name).value(known = now);
        return true;
    }

    template <class... Args>
    Writer& add(fmt::format_string<Args...> format, Args&&... args) {
        if (!text_.empty() && std::string_view("{[:\n").find(text_.back()) == std::string_view::npos) text_ += ',';
        fmt::format_to(std::back_inserter(text_), format, std::forward<Args>(args)...);
        return *this;
    }

private:
    std::string& text_;
};

std::optional<glm::vec3> playable(const std::optional<glm::vec3>& rate) {
    return rate ? std::optional(glm::clamp(*rate, -max_script_rate, max_script_rate)) : rate;
}

}  // namespace

Result<Recorder> Recorder::open(const std::filesystem::path& file) {
    return OutputFile::open(file).map([](OutputFile opened) { return Recorder(std::move(opened)); });
}

Result<> Recorder::write(const Snapshot& snapshot, const RuntimeInfo& info,
                         const PerEye<std::vector<glm::vec2>>* masks) {
    text_.clear();
    if (frame_ == 0) add_header(snapshot, info);

    Writer line(text_);
    const auto latest = std::chrono::round<Duration>(std::chrono::duration<double>(max_script_seconds));
    const std::int64_t nanoseconds = std::clamp(snapshot.display_time - start_, Duration{}, latest).count();
    line.open('{').key("frame").add("{}", frame_++);
    line.key("time").add("{}.{:09}", nanoseconds / std::nano::den, nanoseconds % std::nano::den);
    line.update("running", played_.running, snapshot.connected);
    if (snapshot.connected) {
        add_circumstances(snapshot);
        add_devices(snapshot);
        const PerEye<EyeGeometry> eyes = snapshot.eyes.value_or(played_.headset.eyes);
        if (std::exchange(played_.headset.eyes, eyes) != eyes || masks != nullptr) add_eyes(masks);
    }
    text_ += "}\n";
    return file_.write(text_);
}

void Recorder::add_header(const Snapshot& snapshot, const RuntimeInfo& info) {
    start_ = snapshot.display_time;
    played_.headset.eyes = snapshot.eyes.value_or(default_headset().eyes);
    const auto side = [](std::uint32_t pixels) { return std::clamp(pixels, 1U, max_image_side / 2); };

    Writer header(text_);
    header.open('{').key("version").add("{}", Script::format_version).key("runtime").add("{}", json::quoted(info.name));
    header.key("headset").open('{').key("version").add("1");
    header.key("name").add("{}", json::quoted(info.model.value_or(info.name)));
    header.key("refresh_hz").value(info.refresh_hz.value_or(Headset{}.refresh_hz));
    header.key("eye_size")
        .add("[{},{}]", side(info.recommended_eye_size.width), side(info.recommended_eye_size.height));
    add_eyes(nullptr);
    text_ += "}}\n";
}

void Recorder::add_circumstances(const Snapshot& snapshot) {
    Writer line(text_);
    line.update("focus", played_.focus, snapshot.focused);
    line.update("worn", played_.worn, !snapshot.paused);
    if (played_.user_present() != snapshot.user_present) {
        played_.set_present(snapshot.user_present);
        line.key("present").value(snapshot.user_present);
    }
    line.update("eye_gaze", played_.eye_gaze, snapshot.eye_gaze);
    line.update("exit", played_.exit_requested, snapshot.exit_requested);
    line.update("left_joints", played_.hands.left, snapshot.hands.left);
    line.update("right_joints", played_.hands.right, snapshot.hands.right);
    if (const auto& left = snapshot.hands.left)
        line.update("left_joints_source", played_.joint_sources.left, left->source);
    if (const auto& right = snapshot.hands.right)
        line.update("right_joints_source", played_.joint_sources.right, right->source);
    if (snapshot.standing_moved) line.key("room_moved").value(true);
    if (snapshot.seated_moved) line.key("recenter").value(true);
    if (std::exchange(played_.seated_origin, snapshot.seated_origin) != snapshot.seated_origin ||
        snapshot.seated_moved) {
        line.key("seated_origin").value(snapshot.seated_origin);
    }
}

void Recorder::add_eyes(const PerEye<std::vector<glm::vec2>>* masks) {
    Writer line(text_);
    line.key("eyes").open('[');
    for (const Eye eye : both_eyes) {
        const auto& [pose, frustum] = played_.headset.eyes[eye];
        line.open('{').key("tangents").add("[{},{},{},{}]", frustum.left, frustum.right, frustum.bottom, frustum.top);
        line.key("position").value(pose.position);
        line.key("orientation").value(pose.orientation);
        if (masks != nullptr) {
            line.key("hidden_triangles").open('[');
            for (const glm::vec2 point : (*masks)[eye]) line.value(point);
            line.close(']');
        }
        line.close('}');
    }
    line.close(']');
}

void Recorder::add_devices(const Snapshot& snapshot) {
    // By role, since one can pass to another device and so vanish from the snapshot.
    const auto add = [&](std::string_view key, Role role) {
        const auto found = std::ranges::find(snapshot.devices, role, &Device::role);
        add_device(key, found != snapshot.devices.end() ? *found : device_for(role));
    };
    add("head", Role::head);
    for (const Hand hand : both_hands) add(name(hand), role_of(hand));

    const std::size_t before = text_.size();
    Writer(text_).key("devices").open('{');
    for (auto index = static_cast<std::size_t>(Role::handheld_object); index < role_count; ++index) {
        add(name(static_cast<Role>(index)), static_cast<Role>(index));
    }
    text_.back() == '{' ? text_.resize(before) : text_.push_back('}');
}

void Recorder::add_device(std::string_view key, const Device& device) {
    // Naming a device is what connects it.
    const bool is_new = std::ranges::count(played_.devices, device.role, &SimulatedDevice::role) == 0;
    if (is_new && !device.connected) return;
    SimulatedDevice& played = played_.device(device.role);

    const std::size_t before = text_.size();
    Writer line(text_);
    line.key(key).open('{');
    line.update("connected", played.connected, device.connected);
    line.update("status", played.status, device.status);
    if (line.update("tracked", played.tracked, device.tracked)) played.has_pose = played.tracked;
    line.update("valid", played.has_pose, device.motion.has_value());
    if (const auto& motion = device.motion) {
        line.update("position", played.motion.pose.position, motion->pose.position);
        line.update("orientation", played.motion.pose.orientation, motion->pose.orientation);
        line.update("velocity", played.motion.velocity, playable(motion->velocity));
        line.update("angular_velocity", played.motion.angular_velocity, playable(motion->angular_velocity));
        if (const auto hand = hand_of(device.role)) {
            line.update("aim", played.aim, device.aim == motion->pose ? std::nullopt : device.aim);
            line.update("palm_valid", played.has_palm, device.palm.has_value());
            line.update("palm", played.palm,
                        device.palm == palm_beside(motion->pose, *hand) ? std::nullopt : device.palm);
        }
    }
    if (device.profile != nullptr) {
        const RawControls& now = device.controls;
        line.update("profile", played.profile, device.profile);
        line.update("trigger", played.controls.trigger, now.trigger);
        line.update("grip", played.controls.grip, now.grip);
        line.update("grip_force", played.controls.grip_force, now.grip_force);
        line.update("pad", played.controls.pad, now.pad);
        line.update("pad2", played.controls.pad2, now.pad2);
        line.update("pressed", played.controls.pressed, now.pressed & (pad_controls | button_controls));
        line.update("touched", played.controls.touched, now.touched & ~dpad_controls);
        line.update("inactive", played.controls.inactive, now.inactive & ~dpad_controls);
    }
    text_.back() == '{' && !is_new ? text_.resize(before) : text_.push_back('}');
}

}  // namespace vergence::detail
