#include "fuzz/targets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include <vergence/headset.hpp>
#include <vergence/hidden_area.hpp>
#include <vergence/input.hpp>
#include <vergence/settings.hpp>

#include "gltf/load.hpp"
#include "recording/recorder.hpp"
#include "recording/script.hpp"
#include "scene/animator.hpp"
#include "scene/standing_place.hpp"
#include "support/files.hpp"

namespace test::fuzz {
namespace {

using namespace vergence;
using namespace vergence::detail;
namespace fs = std::filesystem;

void promise(bool kept, const char* what) {
    if (!kept) throw std::logic_error(std::string("broken promise: ") + what);
}

/// A name at which there is no file.
fs::path scratch(const char* name) {
    static const TempFolder folder;
    fs::remove(folder / name);
    return folder / name;
}

fs::path as_file(std::string_view bytes) {
    static const TempFolder folder;
    return folder.write("input", bytes);
}

Result<> refusal(const Error& error, const fs::path& file) {
    promise(error.code == ErrorCode::bad_file && error.message.starts_with(file.string() + ':'), "it names the file");
    promise(error.message.size() < 1000 && error.message.find('\n') == std::string::npos, "it is one short line");
    return fail(error);
}

template <class Matrix>
bool all_finite(const Matrix& matrix) {
    for (int column = 0; column < Matrix::length(); ++column) {
        for (int row = 0; row < matrix[column].length(); ++row) {
            if (!std::isfinite(matrix[column][row])) return false;
        }
    }
    return true;
}

void use(const Headset& headset) {
    promise(validate(headset).has_value(), "what is read is valid");
    const PerEye<Frustum> frusta{headset.eyes.left.frustum, headset.eyes.right.frustum};
    promise(std::isfinite(field_of_view(headset.eyes).overlap), "the field of view is finite");
    for (const Framing framing : {Framing{}, {FrustumMode::symmetric}, {FrustumMode::symmetric, 0.2F}}) {
        const Extent size = target_size(frusta, framing, headset.eye_size);
        const PerEye<EyeLayout> layouts = lay_out(frusta, framing, size);
        for (const Eye eye : both_eyes) {
            const auto& [x, y, part] = layouts[eye].submitted;
            promise(part.width > 0 && part.height > 0, "each eye has pixels");
            promise(x + part.width <= size.width && y + part.height <= size.height, "they lie in the target");
            promise(layouts[eye].shown.is_valid(), "they show something");
            promise(all_finite(projection(layouts[eye].rendered, ClipSpace::vulkan, {})), "the projection is finite");
            for (const glm::vec2 point : HiddenArea(headset.hidden_triangles[eye], layouts[eye], framing).target()) {
                promise(std::isfinite(point.x + point.y), "the mask is finite");
            }
        }
    }
}

Result<> headset(std::string_view bytes) {
    const fs::path file = as_file(bytes);
    const auto loaded = load_headset(file);
    if (!loaded) return refusal(loaded.error(), file);
    use(*loaded);
    return {};
}

void expect_nothing_held(const Input& input) {
    for (const Role role : input.roles()) {
        const Controller& controller = input.controller(role);
        for (const Stage stage : {Stage::touch, Stage::hairline, Stage::press, Stage::click}) {
            promise(controller.mask(stage) == 0, "no control sticks");
        }
        for (std::size_t alias = 0; alias < max_aliases; ++alias) {
            promise(!controller.held(static_cast<Alias>(alias)), "no alias sticks");
        }
    }
}

Result<> bindings(std::string_view bytes) {
    const fs::path file = as_file(bytes);
    Input input;
    if (const auto loaded = input.load_bindings(file); !loaded) return refusal(loaded.error(), file);
    for (const char* profile : {"valve/index_controller", "htc/vive_controller", "oculus/touch_controller"}) {
        std::array hands{device_for(Role::left_hand), device_for(Role::right_hand)};
        for (const float travel : {0.0F, 0.0F, 0.2F, 0.7F, 1.0F, 0.4F, 0.0F}) {
            const ControlMask down = travel > 0.5F ? pad_controls | button_controls : 0;
            for (Device& hand : hands) {
                hand.connected = true;
                hand.profile = find_profile(profile);
                hand.controls = {travel, travel, {travel, 0.0F}, {0.0F, -travel}, down, down};
            }
            input.update(hands, true, {});
            for (const InputEvent& event : input.events()) {
                promise(event.value >= 0.0F && event.value <= 1.0F, "a value is 0 to 1");
                promise(glm::length(event.pad) < 1.5F, "a pad is in its range");
            }
        }
        expect_nothing_held(input);
    }
    return {};
}

Result<> settings(std::string_view bytes) {
    const fs::path file = as_file(bytes);
    const fs::path kept = file.string() + ".kept-1";
    const Settings loaded = load_settings(file);
    promise(save_settings(file, loaded).has_value(), "what was loaded can be saved");
    promise(load_settings(file) == loaded, "it comes back the same");
    if (!fs::exists(kept)) return {};
    promise(loaded == Settings{} && read_file(kept) == bytes, "a damaged file gives the defaults, and is kept whole");
    fs::remove(kept);
    return fail(ErrorCode::bad_file, "kept aside");
}

/// The first few frames, and then all the rest as one.
std::vector<Snapshot> play(Script& script) {
    constexpr std::uint64_t frames = 8;
    SimulatedState state{.headset = script.headset().value_or(default_headset())};
    std::vector<Snapshot> snapshots(frames);
    Time now;
    for (std::uint64_t frame = 0; frame < frames; ++frame) {
        promise(script.play(frame + 1 < frames ? frame : Script::max_frame, state).has_value(), "what opens plays");
        now = state.time ? std::max(now, Time(*state.time)) : now + std::chrono::milliseconds(frame == 0 ? 0 : 10);
        state.time.reset();
        snapshots[frame] = {.display_time = now, .connected = state.running};
        if (state.running) state.describe(snapshots[frame]);
    }
    return snapshots;
}

/// What the session's input makes of them.
std::vector<InputEvent> events_of(const std::vector<Snapshot>& snapshots) {
    Input input;
    std::vector<InputEvent> events;
    for (const Snapshot& snapshot : snapshots) {
        input.update(snapshot.devices, snapshot.focused, snapshot.display_time);
        events.insert(events.end(), input.events().begin(), input.events().end());
    }
    input.update({}, false, snapshots.back().display_time);
    expect_nothing_held(input);
    return events;
}

bool has_same_poses(const Snapshot& first, const Snapshot& second) {
    for (const Device& device : first.devices) {
        const Device* twin = find_device(second.devices, device.role);
        if (device.connected != (twin != nullptr)) return false;
        if (twin != nullptr && (twin->motion != device.motion || twin->aim != device.aim)) return false;
    }
    return first.hands == second.hands && first.eyes == second.eyes && first.seated_origin == second.seated_origin;
}

Result<> script(std::string_view bytes) {
    const fs::path file = as_file(bytes);
    auto opened = Script::open(file);
    if (!opened) return refusal(opened.error(), file);
    const std::vector<Snapshot> played = play(*opened);

    const fs::path recording = scratch("recording");
    Recorder recorder = Recorder::open(recording).value();
    for (const Snapshot& snapshot : played) {
        for (const Device& device : snapshot.devices) {
            promise(!device.motion || is_valid(device.motion->pose), "a pose is valid");
        }
        promise(recorder.write(snapshot, {.name = "fuzz"}, nullptr).has_value(), "it can be recorded");
    }
    auto reopened = Script::open(recording);
    if (!reopened) throw std::logic_error("a recording does not play: " + reopened.error().message);
    const std::vector<Snapshot> replayed = play(*reopened);
    promise(std::ranges::equal(played, replayed, has_same_poses), "a recording has the same poses");
    promise(events_of(played) == events_of(replayed), "a recording has the same events");
    return {};
}

/// The promises of `viewer::Scene`, on which the renderer and the ray caster rely.
void check(const viewer::Scene& scene) {
    for (const viewer::Material& material : scene.materials) {
        promise(is_finite(material.base_color) && is_finite(material.emissive), "colours are finite");
        for (const auto& map : {material.base_color_map, material.metal_rough_map, material.normal_map,
                                material.occlusion_map, material.emissive_map}) {
            promise(!map || (map->image < scene.images.size() && map->uv_set < 2), "a map has an image");
            promise(!map || all_finite(map->transform), "a map's transform is finite");
        }
    }
    for (const Pixels& image : scene.images) {
        promise(!image.rgba.empty() && image.rgba.size() == std::size_t{4} * image.size.width * image.size.height,
                "an image has its pixels");
    }
    for (const viewer::Mesh& mesh : scene.meshes) {
        const auto corners = static_cast<std::size_t>(mesh.topology) + 1;
        promise(!mesh.indices.empty() && mesh.indices.size() % corners == 0, "a mesh has whole shapes");
        promise(std::ranges::max(mesh.indices) < mesh.vertices.size(), "indices are in range");
        promise(mesh.material < scene.materials.size(), "a mesh has a material");
        for (const viewer::Vertex& vertex : mesh.vertices) {
            promise(is_finite(vertex.position) && is_finite(vertex.normal) && is_finite(vertex.tangent) &&
                        is_finite(glm::vec4(vertex.uv0, vertex.uv1)),
                    "a vertex is finite");
        }
    }
    for (const viewer::Instance& instance : scene.instances) {
        promise(instance.mesh < scene.meshes.size() && all_finite(instance.transform), "an instance is sound");
    }
}

Result<> gltf(std::string_view bytes) {
    // No URI is to lead out of the scratch folder.
    for (const std::string_view way_out : {"\"/", "..", "file:", "\\u", "\\/", "\\\\", "%2", "%5"}) {
        if (bytes.find(way_out) != std::string_view::npos) return fail(ErrorCode::invalid_argument, "not tried");
    }
    const fs::path file = as_file(bytes);
    auto loaded = viewer::load_gltf(file);
    if (!loaded) return refusal(loaded.error(), file);
    viewer::Scene& scene = loaded->scene;
    check(scene);
    if (!scene.animation.clips.empty()) viewer::Animator(scene).advance(0.3);

    // Looking for a floor takes far longer than loading, so only every so often.
    if (std::hash<std::string_view>{}(bytes) % 16 != 0 || scene.instances.size() > 100) return {};
    std::optional<viewer::RayCaster> caster;
    promise(is_valid(viewer::find_standing_place(scene, caster).value_or(Pose{})), "a place to stand is a pose");
    return {};
}

}  // namespace

std::span<const Target> targets() {
    static constexpr std::array<Target, 5> all{
        {{"script", script}, {"bindings", bindings}, {"settings", settings}, {"headset", headset}, {"gltf", gltf}}};
    return all;
}

}  // namespace test::fuzz
