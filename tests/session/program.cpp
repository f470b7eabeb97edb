#include "session/program.hpp"

#include <algorithm>

namespace test {
namespace {

using namespace vergence;

/// Far more than any change takes to show; reaching it is a failure.
constexpr int most_frames = 3000;

}  // namespace

Gpu::Gpu(const Room& room, Api api) {
    SessionOptions options{.runtime = RuntimeKind::simulator};
    room.choose(options);
    if (api == Api::vulkan) vulkan_ = must(vulkan::Device::create({.runtime = options.runtime}));
#ifdef WITH_D3D11
    if (api == Api::d3d11) painter_ = d3d11_painter(options.runtime);
#endif
#ifdef WITH_D3D12
    if (api == Api::d3d12) painter_ = d3d12_painter(options.runtime);
#endif
    if (!painter_) painter_ = vulkan_ ? vulkan_painter(*vulkan_) : opengl_painter(api);
}

Program::Program(std::unique_ptr<Room> where, Api api)
    : room(std::move(where)), device(*room, api), picture([](const View&) { return card(); }) {}

Result<> Program::try_open(SessionOptions options) {
    session.reset();
    events.clear();
    options.graphics = device.graphics();
    room->choose(options);
    return Session::open(options).map([this](Session opened) { session = std::move(opened); });
}

void Program::open(const SessionOptions& options) {
    must(try_open(options));
    run_until([](const Frame& frame) {
        return frame.focused() && frame.stereo() != nullptr && frame.motion(Role::right_hand);
    });
}

Frame Program::next() {
    std::optional<Frame> frame = session->next_frame();
    if (!frame) throw std::runtime_error("the session has ended");
    events.insert(events.end(), frame->events().begin(), frame->events().end());
    return std::move(*frame);
}

void Program::draw(const Frame& frame) {
    for (const View& view : frame.views()) painter.paint(view.target, picture(view));
}

void Program::step(int frames) {
    run_until([&](const Frame&) { return --frames == 0; });
}

void Program::run_until(const Condition& condition) {
    for (int i = 0; i < most_frames; ++i) {
        Frame frame = next();
        draw(frame);
        const bool met = condition(frame);
        must(frame.submit());
        if (met) return;
    }
    throw std::runtime_error("what the test waits for never happened");
}

void Program::run_until(SessionEvent::Kind kind) {
    run_until(
        [kind](const Frame& frame) { return std::ranges::count(frame.events(), kind, &SessionEvent::kind) != 0; });
}

testing::AssertionResult Program::shows(const Check& check) {
    testing::AssertionResult result = testing::AssertionFailure();
    for (int attempt = 0; attempt < 10 && !result; ++attempt) {
        step(3);
        result = check(room->look());
    }
    return result;
}

Color Program::seen_at(const Pixels& seen, Eye eye, glm::vec3 point) const {
    const auto [pose, frustum] = session->info().eyes.value()[eye];
    const glm::vec3 in_eye = inverse(Pose{{0, 1.6F, 0}} * pose) * point;
    return color_at(eye_of(seen, eye), frustum.to_uv(glm::vec2(in_eye) / -in_eye.z));
}

Program::Check Program::sees(const std::vector<std::pair<glm::vec3, Color>>& expected, float tolerance) const {
    return [=, this](const Pixels& seen) {
        for (const auto& [point, color] : expected) {
            for (const Eye eye : both_eyes) {
                auto result = close_to(seen_at(seen, eye, point), color, tolerance);
                if (!result) return result << "at " << point.x << ", " << point.y << ", " << point.z;
            }
        }
        return testing::AssertionSuccess();
    };
}

long Program::count(SessionEvent::Kind kind) const { return std::ranges::count(events, kind, &SessionEvent::kind); }

std::vector<Painter::Patch> card(glm::vec4 grey) {
    return {{{{0, 0}, {0.5F, 0.5F}}, {1, 0, 0, 1}},
            {{{0.5F, 0}, {1, 0.5F}}, {0, 1, 0, 1}},
            {{{0, 0.5F}, {0.5F, 1}}, {0, 0, 1, 1}},
            {{{0.5F, 0.5F}, {1, 1}}, {1, 1, 0, 1}},
            {{{0.38F, 0.38F}, {0.62F, 0.62F}}, grey}};
}

Pixels filled(Extent size, glm::u8vec4 color) {
    Pixels pixels{size};
    for (std::uint32_t i = 0; i < size.width * size.height; ++i)
        pixels.rgba.insert(pixels.rgba.end(), {color.r, color.g, color.b, color.a});
    return pixels;
}

Pixels card_pixels(Extent size) {
    Pixels pixels{size};
    for (std::uint32_t i = 0; i < size.width * size.height; ++i) {
        const glm::vec2 uv =
            (glm::vec2(glm::uvec2(i % size.width, i / size.width)) + 0.5F) / glm::vec2(size.width, size.height);
        glm::u8vec4 color(0);
        for (const auto& [where, fill] : card({glm::vec3(128.0F / 255), 1})) {
            if (glm::clamp(uv, where.min, where.max) == uv) color = glm::round(fill * 255.0F);
        }
        pixels.rgba.insert(pixels.rgba.end(), {color.r, color.g, color.b, color.a});
    }
    return pixels;
}

testing::AssertionResult is_card(const Pixels& picture) {
    const std::vector<std::pair<glm::vec2, Color>> expected{{{0.25F, 0.25F}, {255, 0, 0}},
                                                            {{0.75F, 0.25F}, {0, 255, 0}},
                                                            {{0.25F, 0.75F}, {0, 0, 255}},
                                                            {{0.75F, 0.75F}, {255, 255, 0}},
                                                            {{0.5F, 0.5F}, {128, 128, 128}}};
    for (const auto& [uv, color] : expected) {
        // Each channel within 1.
        if (auto result = close_to(color_at(picture, uv), color, 1.8F); !result)
            return result << "at " << uv.x << ", " << uv.y;
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult is_stereo_card(const Pixels& picture) {
    const testing::AssertionResult left = is_card(eye_of(picture, Eye::left));
    return left ? is_card(eye_of(picture, Eye::right)) : left;
}

}  // namespace test
