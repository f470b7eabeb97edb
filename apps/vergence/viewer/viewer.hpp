#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <vergence/output_file.hpp>
#include <vergence/vulkan.hpp>

#include "cli/input_files.hpp"
#include "cli/setup.hpp"
#include "cli/watchdog.hpp"
#include "demo/demo_interaction.hpp"
#include "viewer/exhibit_controls.hpp"
#include "viewer/scene_switcher.hpp"
#include "viewer/viewer_menu.hpp"

namespace viewer {

/// The loop of `vergence view`, and all that it works with.
class Viewer {
public:
    /// Enters VR. With no `simulator` it makes one if it has to fall back to that.
    Viewer(const cli::Options& options, std::shared_ptr<vergence::Simulator> simulator,
           std::vector<SceneSource> sources);

    cli::Status run();

private:
    std::optional<vergence::Frame> next_frame();
    void swap_in(const UploadedScene& scene);

    /// Fades in the first scene, or else the screen that it loads behind. False while it is too early.
    bool reveal(const vergence::Frame& frame);
    void report_failed_load(const vergence::Frame& frame) const;

    /// What the user does to the scene in this frame.
    void interact(const vergence::Frame& frame);
    void draw(vergence::Frame& frame);
    void report_gpu_times();

    /// False if the run is to end.
    bool update_window(const vergence::Frame& frame);
    void work_menu(const vergence::Frame& frame);
    void submit(vergence::Frame& frame);
    bool pressed(char key) const { return window_ && window_->pressed(key); }

    void write_events(const vergence::Frame& frame);
    cli::Status finish_files();
    [[nodiscard]] vergence::Result<> write_stats();

    const cli::Options& options_;
    cli::Watchdog watchdog_;
    std::shared_ptr<vergence::Simulator> simulator_;
    vergence::vulkan::Device device_;
    vergence::Session session_;
    std::optional<vergence::Window> window_;
    cli::Stop stop_;
    cli::InputFiles files_;
    ViewerMenu menu_;
    Renderer renderer_;
    DemoInteraction interaction_;
    RigAnchor rig_anchor_;
    ExhibitControls exhibit_controls_;
    Model floor_;
    SceneSwitcher scenes_;
    std::vector<Placed> placed_;
    std::optional<vergence::OutputFile> events_;
    cli::FailureLog failures_;

    std::uint64_t frames_ = 0;
    vergence::Extent render_size_;
    vergence::Extent viewport_;
    bool drew_ = false;
    std::string last_refusal_;
};

}  // namespace viewer
