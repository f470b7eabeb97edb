#include "check/trial.hpp"

#include <tuple>

#include <glm/gtc/color_space.hpp>

#include "platform/process.hpp"

namespace check {
namespace {

using namespace vergence;
using cli::must;

constexpr const char* title = "vergence check";

std::vector<Patch> sky_and_ground(const Frame& /*frame*/, const View& view) {
    const float horizon = view.frustum.to_uv({0, 0}).y;
    return {{{}, to_linear(sky(view.eye))}, {{{0, horizon}, {1, 1}}, to_linear(ground(view.eye))}};
}

}  // namespace

glm::vec4 to_linear(Color color) { return {glm::convertSRGBToLinear(color / 255.0F), 1.0F}; }

Pixels filled(Extent size, Color color) {
    const glm::u8vec3 bytes(color);
    Pixels picture{size};
    for (std::uint32_t count = 0; count < size.width * size.height; ++count)
        picture.rgba.insert(picture.rgba.end(), {bytes.r, bytes.g, bytes.b, 255});
    return picture;
}

Color sky(Eye eye) { return {eye == Eye::left ? 50 : 62, 70, 110}; }
Color ground(Eye eye) { return {eye == Eye::left ? 50 : 62, 70, 50}; }

Trial::Trial(const cli::Options& options, Report& report)
    : picture(sky_and_ground),
      options_(options),
      report_(report),
      simulator_(options.runtime == RuntimeKind::simulator ? cli::make_simulator(options) : nullptr),
      device_(must(vulkan::Device::create({.name = title, .runtime = options.runtime}))),
      painter_(must(Painter::create(device_))) {
    window_ = cli::open_simulator_window(options, simulator_, {title});
}

void Trial::open(bool eye_gaze) {
    session_.reset();
    session_ = must(Session::open({.name = title,
                                   .graphics = device_.graphics(),
                                   .runtime = options_.runtime,
                                   .simulator = simulator_,
                                   .reconnect = false,
                                   .eye_gaze = eye_gaze,
                                   .open_timeout = std::chrono::seconds(20)}));
}

void Trial::draw(const Frame& frame) {
    const bool encodes = session().scene().options().encoding == ColorEncoding::encoded;
    for (const View& view : frame.views()) {
        std::vector<Patch> patches = picture(frame, view);
        for (Patch& patch : patches) patch.color = encodes ? glm::convertLinearToSRGB(patch.color) : patch.color;
        must(painter_->paint(view.target, patches));
    }
}

bool Trial::run_any_until(const Step& step, Duration patience) {
    // Counting frames too keeps a slow GPU from failing a check, and a clock that stands still from hanging one.
    constexpr int least_frames = 10;
    const auto most_frames = least_frames + patience / std::chrono::milliseconds(1);
    const Time deadline = session().now() + patience;
    for (int count = 0; count < least_frames || (session().now() < deadline && count < most_frames); ++count) {
        if (cli::stop_requested()) throw Ended("it was stopped");
        std::optional<Frame> frame = session().next_frame();
        report_.add_serial(session().info().serial.value_or(""));
        if (!frame) throw Ended(session().connected() ? "the runtime asked it to exit" : "the runtime was lost");
        for (const Device& device : frame->devices()) report_.add_serial(device.serial);
        draw(*frame);
        const bool is_done = step(*frame);
        if (!cli::update_window(window_, *frame, options_, simulator_.get())) throw Ended("its window was closed");
        must(frame->submit());
        if (is_done) return true;
    }
    return false;
}

bool Trial::run_until(const Step& step, Duration patience) {
    return run_any_until([&](Frame& frame) { return !frame.views().empty() && step(frame); }, patience);
}

void Trial::run(int frames, const std::function<void(Frame&)>& look) {
    for (int count = 0; count < frames; ++count) {
        if (!run_until([&](Frame& frame) { return look(frame), true; }))
            throw Ended("the runtime stopped asking for pictures; keep the headset on");
    }
}

Readback Trial::read_back() {
    Readback seen{};
    run(1, [&](Frame& frame) { seen = must(painter_->read_back(frame)); });
    return seen;
}

void Trial::reset() {
    picture = sky_and_ground;
    if (!session_) return;
    std::ignore = session_->scene().set_options({});
    std::ignore = session_->transitions().fade_to(glm::vec4(0.0F), {});
    if (session_->passthrough()) std::ignore = session_->set_passthrough(false);
}

}  // namespace check
