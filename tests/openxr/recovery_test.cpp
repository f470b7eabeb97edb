#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <set>

#include <gmock/gmock.h>
#include <malloc.h>

#include <vergence/openxr.hpp>

#include "openxr/spy.hpp"
#include "session/program.hpp"
#include "support/command.hpp"
#include "support/monado.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

// Leaving VR, losing it, and coming back.
namespace test {
namespace {

namespace fs = std::filesystem;
using namespace vergence;
using namespace std::chrono_literals;

/// What the process holds.
struct Holdings {
    long files = std::distance(fs::directory_iterator("/proc/self/fd"), {});
    long threads = std::distance(fs::directory_iterator("/proc/self/task"), {});
    long shared_mappings = 0;  ///< A runtime's images and its channel are among them.
    long heap_bytes = static_cast<long>(__sanitizer_get_current_allocated_bytes != nullptr
                                            ? __sanitizer_get_current_allocated_bytes()
                                            : mallinfo2().uordblks + mallinfo2().hblkhd);

    Holdings() {
        std::ifstream maps("/proc/self/maps");
        for (std::string line; std::getline(maps, line);) shared_mappings += line[line.find(' ') + 4] == 's' ? 1 : 0;
    }

    void expect_no_more_than(const Holdings& before, long heap_allowance) const {
        std::cout << "files " << before.files << " -> " << files << ", threads " << before.threads << " -> " << threads
                  << ", shared mappings " << before.shared_mappings << " -> " << shared_mappings << ", heap bytes "
                  << before.heap_bytes << " -> " << heap_bytes << '\n';
        EXPECT_LE(files, before.files);
        EXPECT_LE(threads, before.threads);
        EXPECT_LE(shared_mappings, before.shared_mappings);
        EXPECT_GT(heap_bytes, 0) << "the heap cannot be measured";
        EXPECT_LE(heap_bytes, before.heap_bytes + heap_allowance);
    }
};

class MonadoRounds : public testing::Test, public Program {
public:
    MonadoRounds() : Program(monado_room()) {}

    /// Each round has a colour of its own, since Monado leaves the last picture up.
    void repeat(const std::function<void()>& round_trip) {
        const char* wanted = std::getenv("VERGENCE_ROUNDS");
        const int rounds = wanted != nullptr ? std::stoi(wanted) : 3;
        open();
        use_every_command_buffer();
        std::optional<Holdings> first;
        for (int round = 0; round < rounds; ++round) {
            round_trip();
            glm::vec4 color(0, 0, 0, 1);
            color[round % 3] = 1;
            picture = [color](const View&) { return std::vector<Painter::Patch>{{{}, color}}; };
            ASSERT_TRUE(shows(sees({{{0, 1.6F, -2}, 255.0F * Color(color)}}))) << "round " << round;
            events.clear();
            if (!first) first.emplace();
        }
        Holdings().expect_no_more_than(*first, heap_allowance * (rounds - 1));
    }

    /// The device has a ring of 128, and the driver gives each its memory when it is first used.
    void use_every_command_buffer() {
        Overlay overlay = must(session->add_overlay("any"));
        for (int i = 0; i < 128; ++i) must(overlay.show(filled({2, 2}, {})));
        step();
    }

    /// In each round. The OpenXR loader and Monado keep 3 kB of every connection, and the validation layers more.
    static constexpr long heap_allowance = 16 << 10;
};

TEST_F(MonadoRounds, OfLeavingAndEnteringEndInAPictureAndKeepNothing) {
    repeat([&] { open(); });
}

TEST_F(MonadoRounds, OfKillingAndRestartingEndInAPictureAndKeepNothing) {
    repeat([&] {
        room->kill_runtime();
        run_until(SessionEvent::Kind::runtime_lost);
        room->start_runtime();
        run_until([](const Frame& frame) { return frame.stereo() != nullptr; });
    });
}

/// Every OpenXR function that the library's sources name outside a comment.
std::set<std::string> calls_of_the_library() {
    const auto is_of_name = [](char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0; };
    std::set<std::string> calls;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(LIBRARY_SOURCES)) {
        std::ifstream source(entry.path());
        for (std::string line; entry.is_regular_file() && std::getline(source, line);) {
            line = ' ' + line.substr(0, line.find("//"));
            for (auto at = line.find("xr"); at != std::string::npos; at = line.find("xr", at + 1)) {
                if (is_of_name(line[at - 1]) || line[at + 2] < 'A' || line[at + 2] > 'Z') continue;
                const auto start = line.begin() + static_cast<std::ptrdiff_t>(at);
                calls.emplace(start, std::find_if_not(start, line.end(), is_of_name));
            }
        }
    }
    calls.erase("xrVoidFunction");  // The tail of a type's name.
    calls.erase("xrLocateSpaces");  // Only looked for.
    // The programs of these tests run on Linux, with Vulkan or desktop OpenGL.
    for (const char* other : {"D3D", "Win32", "OpenGLES"})
        std::erase_if(calls, [&](const std::string& call) { return call.find(other) != std::string::npos; });
    return calls;
}

/// A program that uses all there is, with a finger on the trigger.
class MonadoLoss : public testing::TestWithParam<XrResult>, public Program {
public:
    explicit MonadoLoss(Api api = Api::vulkan) : Program(monado_room(), api) {
        Spy::reset();
        REPLACE_XR(xrGetActionStateFloat, [this](auto real, auto handle, auto info, XrActionStateFloat* state) {
            const XrResult result = real(handle, info, state);
            state->currentState = squeezing_ ? 1.0F : 0.0F;
            return result;
        });
    }
    ~MonadoLoss() override {
        leave();
        Spy::reset();
    }

    /// Does more and more, until the call has been made.
    void lose_at(const std::string& call) {
        Spy::lose_at(call, GetParam());
        use_everything();
        if (Spy::loss_is_ahead()) {
            // Between them, the codes meet each call of a new connection both in reconnecting and in opening.
            GetParam() == XR_ERROR_INSTANCE_LOST ? leave() : unplug();
            enter();
        }
        EXPECT_FALSE(Spy::loss_is_ahead()) << "the spy does not watch this call, or this test never makes it";
        enter();
        EXPECT_EQ(Spy::leaked_handles(), 0);
    }

    /// Until there is a picture again, and the trigger works.
    void enter() {
        if (!session) open_with_an_overlay();
        run_until([](const Frame& frame) {
            return !Spy::is_lost() && frame.focused() && frame.stereo() != nullptr && frame.right().connected();
        });
        EXPECT_EQ(count(SessionEvent::Kind::runtime_lost), count(SessionEvent::Kind::runtime_restored));
        if (session->input().right().held(Control::trigger)) return;
        for (const bool squeezing : {false, true}) {
            squeezing_ = squeezing;
            step();
            EXPECT_EQ(session->input().right().held(Control::trigger), squeezing);
        }
    }

private:
    void open_with_an_overlay() {
        const SessionOptions options{.stereo = {.depth = DepthTarget::submitted, .resolution_scale = 0.5F},
                                     .openxr = std::make_shared<openxr::Extras>(openxr::Extras{.retry_period = {}})};
        if (const auto opened = try_open(options); !opened) {
            EXPECT_THAT(opened.error().code, testing::AnyOf(ErrorCode::runtime_lost, ErrorCode::no_runtime));
            must(try_open(options));
        }
        must(session->request_refresh_rate(session->info().refresh_rates.at(0)));
        overlay_ = must(session->add_overlay("sign", {.pose = Pose{{0, 3, 0}}, .width = 0.1F}));
        must(overlay_->show(filled({4, 4}, {255, 0, 255, 255})));
        losses_ = session->on_event([this](const SessionEvent& event) {
            if (event.kind != SessionEvent::Kind::runtime_lost) return;
            EXPECT_FALSE(session->input().left().any_button() || session->input().right().any_button());
        });
    }

    void use_everything() {
        StereoOptions resized = session->scene().options();
        resized.resolution_scale = resized.resolution_scale == 0.5F ? 0.6F : 0.5F;
        must(session->scene().set_options(resized));
        Spy::post(XrEventDataVisibilityMaskChangedKHR{XR_TYPE_EVENT_DATA_VISIBILITY_MASK_CHANGED_KHR});
        must(session->input().vibrate(Role::right_hand, 1s));
        session->input().stop_vibrating(Role::right_hand);
        session->play_area();
        session->locate(Role::right_hand, std::chrono::steady_clock::now());
        step();
        EXPECT_EQ(session->scene().options(), resized);
    }

    void unplug() {
        Spy::post(XrEventDataInstanceLossPending{XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING});
        run_until(SessionEvent::Kind::runtime_lost);
    }

    void leave() {
        losses_ = {};
        overlay_.reset();
        session.reset();
    }

    bool squeezing_ = false;
    std::optional<Overlay> overlay_;
    Subscription losses_;
};

constexpr std::array loss_codes{XR_ERROR_INSTANCE_LOST, XR_ERROR_SESSION_LOST, XR_SESSION_LOSS_PENDING};
constexpr const char* opengl_call = "xrGetOpenGLGraphicsRequirementsKHR";

TEST_P(MonadoLoss, AtEachCallOfTheLibraryIsSurvived) {
    std::set<std::string> calls = calls_of_the_library();
    calls.erase(opengl_call);
    ASSERT_THAT(calls, testing::IsSupersetOf({"xrDestroySpace", "xrGetVulkanDeviceExtensionsKHR", "xrWaitFrame"}));
    enter();
    const long files = Holdings().files;
    // Each loss costs a new connection. Unless all are asked for, the codes take the calls by turns.
    const bool takes_all = std::getenv("VERGENCE_EVERY_LOSS") != nullptr;
    std::size_t turn = 0;
    for (const std::string& call : calls) {
        if (loss_codes[turn++ % loss_codes.size()] != GetParam() && !takes_all) continue;
        SCOPED_TRACE(call);
        lose_at(call);
    }
    EXPECT_TRUE(shows(is_stereo_card));
    EXPECT_LE(Holdings().files, files);
}

TEST_P(MonadoLoss, WhileItIsAskedForItsRequirementsIsAsIfThereWereNoRuntime) {
    for (const char* call : {"xrGetInstanceProcAddr", "xrGetVulkanInstanceExtensionsKHR",
                             "xrGetVulkanGraphicsDeviceKHR", "xrGetVulkanDeviceExtensionsKHR"}) {
        Spy::lose_at(call, GetParam());
        EXPECT_FALSE(vulkan::Requirements::ask().from_runtime()) << call;
        EXPECT_FALSE(Spy::is_lost()) << "the connection was kept";
    }
}

class MonadoLossWithOpenGl : public MonadoLoss {
public:
    MonadoLossWithOpenGl() : MonadoLoss(Api::glx) {}
};

TEST_P(MonadoLossWithOpenGl, AtEachCallOfTheBindingIsSurvived) {
    enter();
    for (const char* call : {opengl_call, "xrEnumerateSwapchainImages"}) lose_at(call);
    EXPECT_TRUE(shows(is_stereo_card));
}

INSTANTIATE_TEST_SUITE_P(Code, MonadoLoss, testing::ValuesIn(loss_codes));
INSTANTIATE_TEST_SUITE_P(Code, MonadoLossWithOpenGl, testing::ValuesIn(loss_codes));

TEST(Viewer, SaysThatMonadoHasDiedAndComesBackToTheSamePlace) {
    const TempFolder folder;
    const std::array<float, 9> corners{-0.3F, 0, 0, 0.3F, 0, 0, 0, 0.5F, 0};
    folder.write("corners.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
    const fs::path scene = folder.write("triangle.gltf", R"({"asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"extensions": {"KHR_materials_unlit": {}}, "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "buffers": [{"uri": "corners.bin", "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}]})");
    const auto triangle = [] {
        return centroid_of(eye_of(monado::screenshot(), Eye::left), [](Color it) { return it.r > 250 && it.g < 5; });
    };
    const std::unique_ptr<Room> room = monado_room();
    Process viewer(command({"view", scene, "--runtime", "openxr", "--headless"}));
    std::optional<glm::vec2> place;
    ASSERT_TRUE(eventually([&] { return (place = triangle()).has_value(); }));
    const auto is_in_place = [&] { return glm::distance(triangle().value_or(glm::vec2(0.0F)), *place) < 2; };
    fs::remove(scene);

    // The user steps aside and recenters. A runtime that starts anew knows nothing of that.
    const Motion aside{Pose{{0.3F, 1.6F, 0}}};
    room->move(Role::head, aside);
    ASSERT_TRUE(eventually([&] { return !is_in_place(); }));
    room->recenter();
    ASSERT_TRUE(eventually(is_in_place));

    room->kill_runtime();
    ASSERT_TRUE(eventually([&] { return !triangle(); }));
    room->start_runtime();
    room->move(Role::head, aside);
    ASSERT_TRUE(eventually([&] { return triangle().has_value(); }));
    EXPECT_TRUE(eventually(is_in_place));

    const Outcome outcome = viewer.stop(SIGINT);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::ContainsRegex("runtime was lost.*waiting for VR.*back in VR"));
}

}  // namespace
}  // namespace test
