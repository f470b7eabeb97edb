#include "runtime/openxr/openxr_runtime.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <vergence/log.hpp>

#include "platform/processes.hpp"
#include "runtime/idle_pace.hpp"
#include "runtime/openxr/connection.hpp"
#include "runtime/openxr/recent_extensions.hpp"
#include "runtime/shared_access.hpp"

namespace vergence::detail::openxr {
namespace {

/// What lasts from one connection to the next.
class OpenXrRuntime final : public Runtime {
public:
    OpenXrRuntime(const RuntimeOptions& options, std::unique_ptr<GraphicsBinding> binding)
        : program_(options.name),
          setup_{options.overlay_only, options.eye_gaze, options.openxr ? *options.openxr : Extras{}, options.graphics,
                 std::move(binding)},
          pace_(setup_.extras.retry_period) {}

    const Connection* connection() const { return connection_.get(); }

    Search search(bool is_retry) override {
        pace_.note_try();
        return [program = program_, wanted = setup_.wanted_extensions(),
                looks_first = is_retry && was_steamvr_seen_]() -> Result<Found> {
            if (looks_first && !is_running(steamvr_process))
                return fail(ErrorCode::no_runtime, "SteamVR is not running; start it");
            return Instance::create(program, wanted).map([](Instance instance) -> Found {
                // Looking takes a while, so it is done here.
                const bool is_seen = instance.quirks().has(Quirk::starts_when_asked) && is_running(steamvr_process);
                return std::make_shared<Finding>(Finding{std::move(instance), is_seen});
            });
        };
    }

    Result<> connect(Found found) override {
        Finding& finding = *std::static_pointer_cast<Finding>(found);
        auto connection = Connection::open(std::move(finding.instance), setup_);
        pace_.note_try();
        if (!connection) return fail(connection.error());
        connection_ = std::move(*connection);
        users_.open();
        was_steamvr_seen_ = finding.is_steamvr_seen;
        if (connection_->quirks().has(Quirk::hangs_on_leaving)) {
            log(LogLevel::warning,
                fmt::format("SteamVR {} can hang a program as it leaves VR; update SteamVR to 2.11.2 or later",
                            info().version));
        }
        return {};
    }

    void disconnect() override {
        std::unique_ptr<Connection> leaving;
        users_.close();
        leaving.swap(connection_);
        if (leaving) info_ = leaving->info();
        leaving.reset();
        pace_.note_try();
    }

    bool may_be_back() override { return !has_quit_ && pace_.may_try_again(); }

    const RuntimeInfo& info() const override { return connection_ ? connection_->info() : info_; }

    Result<> wait_frame() override {
        if (connection_) {
            Result<> begun = connection_->poll_events();
            if (begun && connection_->has_frames()) {
                begun =
                    connection_->begin_frame().map([&](Time time) { display_time_ = std::max(display_time_, time); });
                if (begun) return {};
                // A runtime that quits may be gone before its last words are read.
                if (begun.error().code == ErrorCode::runtime_lost) std::ignore = connection_->poll_events();
            }
            if (!begun && !connection_->is_exiting()) return begun;
        }
        display_time_ = pace_.wait(display_time_);
        return {};
    }

    Time display_time() const override { return display_time_; }

    Result<> sample(Snapshot& snapshot) override {
        if (connection_) VERGENCE_TRY(connection_->sample(display_time_, snapshot));
        if (connection_ && snapshot.exit_requested) quit();
        return {};
    }

    Result<> apply(const Preferences& preferences) override {
        return connection_ ? connection_->apply(preferences) : Result<>{};
    }

    std::optional<Pose> locate_viewpoint() override {
        return connection_ ? connection_->locate_viewpoint() : std::nullopt;
    }

    std::optional<Located> locate(DeviceId device, Time time) override {
        std::optional<Located> located;
        users_.if_open([&] { located = connection_->devices().locate(device, time); });
        return located;
    }

    void vibrate(DeviceId device, const Vibration& vibration) override {
        users_.if_open([&] { connection_->devices().vibrate(device, vibration); });
    }

    Result<std::vector<glm::vec2>> hidden_area(Eye eye) override {
        return connection_ ? connection_->hidden_area(eye) : std::vector<glm::vec2>();
    }

    std::optional<glm::vec2> play_area() override {
        return connection_ ? connection_->spaces().play_area() : std::nullopt;
    }

    Result<std::unique_ptr<Swapchain>> create_swapchain(const ImageSpec& spec) override {
        if (!connection_) return fail(ErrorCode::runtime_lost, "the VR runtime has quit");
        return connection_->create_swapchain(spec);
    }

    Result<> end_frame(std::span<const Layer> layers) override {
        return connection_ ? connection_->end_frame(layers) : Result<>{};
    }

private:
    struct Finding {
        Instance instance;
        bool is_steamvr_seen = false;
    };

    /// SteamVR kills a program that is still connected five seconds after it was told to quit, and the program may
    /// want to save first, or to go on without VR.
    void quit() {
        has_quit_ = true;
        setup_.graphics ? setup_.graphics->tear_down([this] { disconnect(); }) : disconnect();
    }

    std::string program_;
    Setup setup_;
    SharedAccess users_;  ///< Keeps the connection from going while another thread uses it.
    std::unique_ptr<Connection> connection_;
    RuntimeInfo info_;  ///< The last connection's.
    bool was_steamvr_seen_ = false;
    bool has_quit_ = false;
    Time display_time_ = steady_now();
    IdlePace pace_;
};

const Connection* connection_of(const Runtime& any) {
    const auto* const runtime = dynamic_cast<const OpenXrRuntime*>(&any);
    return runtime != nullptr ? runtime->connection() : nullptr;
}

}  // namespace

Result<std::unique_ptr<Runtime>> make_runtime(const RuntimeOptions& options) {
    auto binding = make_graphics_binding(options.graphics);
    if (!binding) return fail(binding.error());
    return std::make_unique<OpenXrRuntime>(options, std::move(*binding));
}

Result<RuntimeInfo> describe() {
    // With no session, the eyes cannot be read.
    return Instance::create("Vergence", {user_presence_extension, XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME})
        .and_then([](const Instance& instance) { return instance.describe(); });
}

std::optional<Handles> handles_of(const Runtime& runtime) {
    const Connection* connection = connection_of(runtime);
    return connection != nullptr ? std::optional(connection->handles()) : std::nullopt;
}

std::optional<XrTime> time_on(const Runtime& runtime, Time time) {
    const Connection* connection = connection_of(runtime);
    return connection != nullptr ? std::optional(connection->clock().to_xr(time)) : std::nullopt;
}

}  // namespace vergence::detail::openxr

namespace vergence::openxr {

bool Handles::has(std::string_view extension) const {
    return std::ranges::find(extensions, extension) != extensions.end();
}

}  // namespace vergence::openxr
