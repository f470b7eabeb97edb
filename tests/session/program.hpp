#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <glm/ext/vector_uint4_sized.hpp>

#include <vergence/session.hpp>

#include "session/painter.hpp"
#include "session/room.hpp"
#include "support/expect.hpp"
#include "support/pictures.hpp"

namespace test {

inline constexpr glm::vec4 mid_grey{0.216F, 0.216F, 0.216F, 1.0F};  ///< Linear; 128 when it is encoded.

/// A Vulkan device that suits a room's runtime, or an OpenGL context, and what paints with it.
class Gpu {
public:
    Gpu(const Room& room, Api api);

    const vergence::Graphics& graphics() const { return painter_->graphics(); }
    Painter& painter() const { return *painter_; }

    /// These throw unless it is Vulkan.
    const vergence::vulkan::Device& vulkan() const { return vulkan_.value(); }
    const vergence::vulkan::Handles& handles() const { return vulkan().handles(); }

private:
    std::optional<vergence::vulkan::Device> vulkan_;
    std::unique_ptr<Painter> painter_;
};

/// A small VR program in a room, which the tests step frame by frame.
class Program {
public:
    using Condition = std::function<bool(const vergence::Frame&)>;
    using Check = std::function<testing::AssertionResult(const vergence::Pixels&)>;

    explicit Program(std::unique_ptr<Room> where, Api api = Api::vulkan);

    vergence::Result<> try_open(vergence::SessionOptions options = {});

    /// Opens a session, and runs it until it has focus and views.
    void open(const vergence::SessionOptions& options = {});

    /// Notes the frame's events.
    vergence::Frame next();
    void draw(const vergence::Frame& frame);
    void step(int frames = 1);

    /// Runs until a frame meets the condition. That frame is submitted too; it throws if none comes.
    void run_until(const Condition& condition);
    void run_until(vergence::SessionEvent::Kind kind);

    /// Runs until the user's view passes, since a real compositor shows a frame some time after it gets it.
    testing::AssertionResult shows(const Check& check);

    /// The colour that an eye sees at a point in standing space, with the head where it starts.
    Color seen_at(const vergence::Pixels& seen, vergence::Eye eye, glm::vec3 point) const;

    /// A check that both eyes see these colours at these points.
    Check sees(const std::vector<std::pair<glm::vec3, Color>>& expected, float tolerance = 2.5F) const;

    long count(vergence::SessionEvent::Kind kind) const;

    std::unique_ptr<Room> room;
    Gpu device;
    Painter& painter = device.painter();
    std::optional<vergence::Session> session;
    std::vector<vergence::SessionEvent> events;

    /// What each view is painted with. At first: the card that `is_card` looks for.
    std::function<std::vector<Painter::Patch>(const vergence::View&)> picture;
};

/// Red, green, blue and yellow corners in reading order, round a middle of `grey`.
std::vector<Painter::Patch> card(glm::vec4 grey = mid_grey);

/// The same card as a picture, whose middle is 128.
vergence::Pixels card_pixels(vergence::Extent size);
vergence::Pixels filled(vergence::Extent size, glm::u8vec4 color);

/// Of one eye, and of both side by side.
testing::AssertionResult is_card(const vergence::Pixels& picture);
testing::AssertionResult is_stereo_card(const vergence::Pixels& picture);

/// A runtime and a graphics API.
struct Pairing {
    Pairing(std::unique_ptr<Room> (*where)(), Api how = Api::vulkan) : room(where), api(how) {}

    std::unique_ptr<Room> (*room)();
    Api api;
};

// These run a suite with each graphics API of this system, as `Simulator`, `SimulatorEgl`, `MonadoD3d11` and so on.
#define TEST_WITH_API(name, suite, room, api) \
    INSTANTIATE_TEST_SUITE_P(name, suite, testing::Values(Pairing{room, Api::api}))
#ifdef _WIN32
#define TEST_WITH_EVERY_API(name, suite, room, linux_name, linux_api) \
    TEST_WITH_API(name, suite, room, vulkan);                         \
    TEST_WITH_API(name##Wgl, suite, room, wgl);                       \
    TEST_WITH_API(name##D3d11, suite, room, d3d11);                   \
    TEST_WITH_API(name##D3d12, suite, room, d3d12)
#else
#define TEST_WITH_EVERY_API(name, suite, room, linux_name, linux_api) \
    TEST_WITH_API(name, suite, room, vulkan);                         \
    TEST_WITH_API(name##linux_name, suite, room, linux_api);          \
    TEST_WITH_API(name##Gles, suite, room, gles)
#endif
#define TEST_SIMULATOR_WITH_EVERY_API(suite) TEST_WITH_EVERY_API(Simulator, suite, simulated_room, Egl, egl)
#define TEST_MONADO_WITH_EVERY_API(suite) TEST_WITH_EVERY_API(Monado, suite, monado_room, Glx, glx)

/// Runs on every runtime, with every graphics API.
class Contract : public testing::TestWithParam<Pairing>, public Program {
public:
    Contract() : Program(GetParam().room(), GetParam().api) {}
};

}  // namespace test
