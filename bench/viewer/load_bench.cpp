// What the frame thread pays while ten copies of a scene, each with meshes and textures of its own, load through a
// transition. Only its own processor time counts, so waiting for the headset or for a software GPU does not.
//
//   load_bench SCENE
//
// For each of three loads it prints the worst frame in ms, and tells more on standard error.

#include <algorithm>
#include <array>
#include <cstdio>
#include <iterator>
#include <vector>

#include <glm/gtc/matrix_transform.hpp>

#include <vergence/session.hpp>
#include <vergence/simulator.hpp>
#include <vergence/vulkan.hpp>

#include "measure.hpp"
#include "viewer/scene_switcher.hpp"

namespace {

using namespace vergence;
using bench::must;
using bench::thread_milliseconds;
using viewer::Scene;

constexpr int copies = 10;
constexpr int loads = 3;
constexpr int steady_frames = 5;

void append(Scene& whole, Scene part, glm::vec3 offset) {
    for (viewer::Instance instance : part.instances) {
        instance.mesh += static_cast<std::uint32_t>(whole.meshes.size());
        instance.transform = glm::translate(glm::mat4(1.0F), offset) * instance.transform;
        whole.instances.push_back(instance);
    }
    for (viewer::Mesh& mesh : part.meshes) {
        mesh.material += static_cast<std::uint32_t>(whole.materials.size());
        whole.meshes.push_back(std::move(mesh));
    }
    for (viewer::Material material : part.materials) {
        for (auto* map : {&material.base_color_map, &material.metal_rough_map, &material.normal_map,
                          &material.occlusion_map, &material.emissive_map}) {
            if (*map) (*map)->image += static_cast<std::uint32_t>(whole.images.size());
        }
        whole.materials.push_back(material);
    }
    std::ranges::move(part.images, std::back_inserter(whole.images));
}

/// In a row, each decoded from the file anew.
Result<viewer::LoadedScene> read_copies(const char* file, const viewer::LoadProgress& progress,
                                        std::size_t& triangles) {
    viewer::LoadedScene row;
    for (int copy = 0; copy < copies; ++copy) {
        const auto before = static_cast<float>(copy);
        auto part = viewer::load_gltf(file, [&](float share) { return progress((before + share) / copies); });
        if (!part) return part;
        const glm::vec3 offset(before * part->scene.bounds().size().x, 0, 0);
        append(row.scene, std::move(part->scene), offset);
    }
    triangles = 0;
    for (const viewer::Mesh& mesh : row.scene.meshes) triangles += mesh.indices.size() / 3;
    return row;
}

/// Milliseconds in one frame.
struct Cost {
    double loop = 0.0;  ///< All but the scene's draw: start, steps, swap, the loading screen and the compositor.
    double draw = 0.0;
    const char* phase = "";
};

class Bench {
public:
    explicit Bench(const char* file)
        : device_(must(vulkan::Device::create(
              {.runtime = RuntimeKind::simulator, .wanted_features = viewer::wanted_features()}))),
          session_(must(Session::open(
              {.graphics = device_.graphics(),
               .simulator = must(Simulator::create({.eye_size = Extent{128, 128}, .clock = SimulatorClock::real_time})),
               .stereo = viewer::stereo_options()}))),
          renderer_(must(viewer::Renderer::create(device_))),
          scenes_(session_.transitions(), renderer_,
                  {{"One", [file](const auto& progress) { return viewer::load_gltf(file, progress); }},
                   {"Ten", [this, file](const auto& progress) { return read_copies(file, progress, triangles_); }}},
                  {.swapped = [this](const viewer::UploadedScene& place) {
                      must(session_.rig().set_origin(place.exhibit->standing_place()));
                  }}) {}

    /// From one copy to ten.
    void measure() {
        const bool is_first = scenes_.current() == nullptr;
        if (is_first) frame();  // As in the viewer: it tells the renderer its target.
        const double start = transition().front().loop;
        if (is_first) std::fprintf(stderr, "a session's first start, which builds a pipeline: %.2f ms\n", start);

        const double old_draw = steady_draw();
        std::vector<Cost> costs = transition();
        const double new_draw = steady_draw();

        // Of the scene's draws, only the first of the new scene can hold work that the load has left behind.
        const auto hidden = std::ranges::find(costs, 0.0, &Cost::draw);
        const auto first = std::find_if(hidden, costs.end(), [](const Cost& cost) { return cost.draw > 0.0; });
        if (first != costs.end()) first->loop += std::max(first->draw - new_draw, 0.0);

        std::ranges::sort(costs, {}, &Cost::loop);
        std::fprintf(
            stderr,
            "load of %zu triangles: at most %.2f ms of the frame thread in a frame (%s), median %.2f, over %zu "
            "frames; a steady draw takes %.2f ms before and %.2f after\n",
            triangles_, costs.back().loop, costs.back().phase, costs[costs.size() / 2].loop, costs.size(), old_draw,
            new_draw);
        std::printf("%.3f\n", costs.back().loop);
    }

private:
    std::vector<Cost> transition() {
        std::vector<Cost> costs{frame(true)};
        while (session_.transitions().state() != TransitionState::idle) costs.push_back(frame());
        return costs;
    }

    Cost frame(bool starts_load = false) {
        constexpr std::array phases{"finish", "fade-out", "loading", "settling", "fade-in"};
        const TransitionState before = session_.transitions().state();
        const double start = thread_milliseconds();
        Frame frame = session_.next_frame().value();
        for (const TransitionEvent& event : frame.transition_events()) {
            if (event.error) must(Result<>(fail(*event.error)));
        }
        if (starts_load) must(scenes_.go_to_next());

        Cost cost{.phase = phases.at(static_cast<std::size_t>(session_.transitions().state()))};
        if (before == TransitionState::loading && frame.stereo() != nullptr) cost.phase = "swap and first draw";
        if (starts_load) cost.phase = "start";
        if (frame.stereo() != nullptr) {
            const viewer::UploadedScene* place = scenes_.current();
            const std::array world{viewer::Placed{place != nullptr ? &place->model : nullptr}};
            const double draw_start = thread_milliseconds();
            must(renderer_.draw(*frame.stereo(), world));
            cost.draw = thread_milliseconds() - draw_start;
        }
        must(frame.submit());
        cost.loop = thread_milliseconds() - start - cost.draw;
        return cost;
    }

    /// The median.
    double steady_draw() {
        std::array<double, steady_frames> draws{};
        for (double& draw : draws) draw = frame().draw;
        std::ranges::sort(draws);
        return draws[steady_frames / 2];
    }

    std::size_t triangles_ = 0;
    vulkan::Device device_;
    Session session_;
    viewer::Renderer renderer_;
    viewer::SceneSwitcher scenes_;
};

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: load_bench SCENE\n", stderr);
        return 2;
    }
    Bench bench(argv[1]);
    for (int load = 0; load < loads; ++load) bench.measure();
}
