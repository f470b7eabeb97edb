#include "runtime/openxr/openxr_runtime.hpp"

#include <algorithm>
#include <thread>

#include "runtime/openxr/connection.hpp"
#include "runtime/openxr/swapchain.hpp"

namespace vergence::detail::openxr {
namespace {

using namespace std::chrono_literals;

/// The pace while the runtime sets none: without graphics, paused or disconnected.
constexpr Duration idle_period = 10ms;

Time now() { return std::chrono::steady_clock::now(); }

/// What lasts from one connection to the next.
class OpenXrRuntime final : public Runtime {
public:
    explicit OpenXrRuntime(const RuntimeOptions& options)
        : program_(options.name),
          overlay_only_(options.overlay_only),
          extras_(options.openxr ? *options.openxr : Extras{}),
          graphics_(options.graphics),
          binding_(graphics_ ? make_graphics_binding(*graphics_) : nullptr) {}

    const Connection* connection() const { return connection_.get(); }

    Result<> connect() override {
        auto connection = Connection::open(program_, overlay_only_, extras_, graphics_.get(), binding_.get());
        next_try_ = now() + extras_.retry_period;
        if (!connection) return fail(connection.error());
        VERGENCE_TRY((*connection)->instance().describe().map([&](RuntimeInfo info) { info_ = std::move(info); }));
        connection_ = std::move(*connection);
        info_.refresh_hz = connection_->refresh_hz();
        return {};
    }

    void disconnect() override {
        connection_.reset();
        next_try_ = now() + extras_.retry_period;
    }

    bool may_be_back() override { return now() >= next_try_; }

    const RuntimeInfo& info() const override { return info_; }

    Result<> wait_frame() override {
        if (connection_) VERGENCE_TRY(connection_->poll_events());
        if (connection_ && connection_->has_frames()) {
            return connection_->begin_frame().map([&](Time time) { display_time_ = std::max(display_time_, time); });
        }
        // On a fixed beat, so that oversleeping does not add up.
        next_idle_frame_ = std::max(next_idle_frame_ + idle_period, std::max(now(), display_time_));
        std::this_thread::sleep_until(next_idle_frame_);
        display_time_ = now();
        return {};
    }

    Time display_time() const override { return display_time_; }

    Result<> sample(Snapshot& snapshot) override {
        VERGENCE_TRY(connection_->sample(display_time_, snapshot));
        info_.refresh_hz = connection_->refresh_hz();
        info_.eyes = snapshot.eyes;
        return {};
    }

    std::optional<Motion> locate(DeviceId device, Time time) override {
        return connection_ ? connection_->locate(device, time) : std::nullopt;
    }

    void vibrate(DeviceId device, const Vibration& vibration) override {
        if (connection_) connection_->actions().vibrate(device, vibration);
    }

    Result<std::vector<glm::vec2>> hidden_area(Eye eye) override { return connection_->hidden_area(eye); }

    std::optional<glm::vec2> play_area() override { return connection_->spaces().play_area(); }

    Result<std::unique_ptr<Swapchain>> create_swapchain(const ImageSpec& spec) override {
        auto chain = XrImageChain::create(connection_->session(), *graphics_, *binding_, spec);
        if (!chain) VERGENCE_TRY(connection_->check_alive());
        return chain;
    }

    Result<> end_frame(std::span<const Layer> layers) override { return connection_->end_frame(layers); }

private:
    std::string program_;
    bool overlay_only_;
    Extras extras_;
    Graphics graphics_;
    std::unique_ptr<GraphicsBinding> binding_;
    std::unique_ptr<Connection> connection_;
    RuntimeInfo info_;
    Time display_time_ = now();
    Time next_try_;
    Time next_idle_frame_;
};

const Connection* connection_of(const Runtime& any) {
    const auto* const runtime = dynamic_cast<const OpenXrRuntime*>(&any);
    return runtime != nullptr ? runtime->connection() : nullptr;
}

}  // namespace

std::unique_ptr<Runtime> make_runtime(const RuntimeOptions& options) {
    return std::make_unique<OpenXrRuntime>(options);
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
