#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "check/painter.hpp"
#include "check/report.hpp"
#include "cli/setup.hpp"

namespace check {

/// No further check can be made.
struct Ended : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// sRGB, 0 to 255.
using Color = glm::vec3;

/// Opaque.
glm::vec4 to_linear(Color color);
vergence::Pixels filled(vergence::Extent size, Color color);

/// What is shown unless a check says otherwise: a sky over a ground, a little different for each eye. The colours are
/// dim, since they fill the view.
Color sky(vergence::Eye eye);
Color ground(vergence::Eye eye);

/// The session that the checks run in. Its calls throw a `cli::Failure` for whatever fails.
class Trial {
public:
    /// Runs between a frame's drawing and its `submit`. True if it needs no more frames.
    using Step = std::function<bool(vergence::Frame&)>;
    using Picture = std::function<std::vector<Patch>(const vergence::Frame&, const vergence::View&)>;

    Trial(const cli::Options& options, Report& report);

    /// In place of the one before.
    void open(bool eye_gaze);

    vergence::Session& session() { return session_.value(); }
    const vergence::Capabilities& capabilities() { return session().info().capabilities; }
    const vergence::vulkan::Device& device() const { return device_; }

    /// Steps frames that have views. False if `patience` runs out first, on the session's clock.
    bool run_until(const Step& step, vergence::Duration patience = std::chrono::seconds(5));
    void run(int frames, const std::function<void(vergence::Frame&)>& look);

    /// Any frames, with views or not.
    bool run_any_until(const Step& step, vergence::Duration patience);

    Readback read_back();

    /// Undoes all that a check may have changed.
    void reset();

    Picture picture;

private:
    void draw(const vergence::Frame& frame);

    const cli::Options& options_;
    Report& report_;
    std::shared_ptr<vergence::Simulator> simulator_;
    vergence::vulkan::Device device_;
    std::unique_ptr<Painter> painter_;
    std::optional<vergence::Session> session_;
    std::optional<vergence::Window> window_;
};

}  // namespace check
