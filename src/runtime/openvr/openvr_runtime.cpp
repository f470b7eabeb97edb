#include "runtime/openvr/openvr_runtime.hpp"

#include <algorithm>
#include <thread>

#include "graphics/own_swapchain.hpp"
#include "runtime/openvr/connection.hpp"

namespace vergence::detail::openvr {
namespace {

using namespace std::chrono_literals;

/// The pace while SteamVR sets none: without graphics, or disconnected.
constexpr Duration idle_period = 10ms;

/// Each try loads SteamVR's library afresh, which is too slow for every frame.
constexpr Duration retry_period = 500ms;

Time now() { return std::chrono::steady_clock::now(); }

vr::EVRApplicationType type_for(const RuntimeOptions& options) {
    if (!options.graphics) return vr::VRApplication_Background;
    return options.overlay_only ? vr::VRApplication_Overlay : vr::VRApplication_Scene;
}

/// What lasts from one connection to the next.
class OpenVrRuntime final : public Runtime {
public:
    explicit OpenVrRuntime(const RuntimeOptions& options)
        : program_(options.name),
          type_(type_for(options)),
          graphics_(options.graphics),
          textures_(graphics_ ? make_texture_binding(*graphics_) : nullptr) {}

    Result<> connect() override {
        return store(Connection::open(type_, program_, graphics_, textures_.get(), info_), connection_);
    }

    void disconnect() override {
        connection_.reset();
        next_try_ = now() + retry_period;
    }

    /// Connecting would start SteamVR, which the user may have closed on purpose. Asking this way does not.
    bool may_be_back() override {
        if (now() < next_try_) return false;
        const bool is_running = Client::open(vr::VRApplication_Background).has_value();
        next_try_ = now() + retry_period;
        return is_running;
    }

    const RuntimeInfo& info() const override { return info_; }

    Result<> wait_frame() override {
        std::optional<Time> shown;
        if (connection_) VERGENCE_TRY(store(connection_->wait_frame(), shown));
        if (!shown) {
            // On a fixed beat, so that oversleeping does not add up.
            next_idle_frame_ = std::max(next_idle_frame_ + idle_period, std::max(now(), display_time_));
            std::this_thread::sleep_until(next_idle_frame_);
        }
        display_time_ = std::max(display_time_ + 1us, shown.value_or(now()));
        return {};
    }

    Time display_time() const override { return display_time_; }

    Result<> sample(Snapshot& snapshot) override {
        if (!connection_) return {};  // It has been told to quit, and the snapshot still says so.
        VERGENCE_TRY(connection_->sample(display_time_, snapshot));
        // SteamVR kills a process that stays connected after that, and the program may have work to save first.
        if (snapshot.exit_requested) connection_.reset();
        return {};
    }

    std::optional<Motion> locate(DeviceId device, Time time) override {
        return connection_ ? connection_->locate(device, time) : std::nullopt;
    }

    void vibrate(DeviceId device, const Vibration& vibration) override {
        if (connection_) connection_->vibrate(device, vibration);
    }

    Result<std::vector<glm::vec2>> hidden_area(Eye eye) override {
        return connection_ ? connection_->hidden_area(eye) : std::vector<glm::vec2>();
    }

    std::optional<glm::vec2> play_area() override { return connection_ ? connection_->play_area() : std::nullopt; }

    Result<std::unique_ptr<Swapchain>> create_swapchain(const ImageSpec& spec) override {
        return textures_->create_image(spec).map([](Texture image) -> std::unique_ptr<Swapchain> {
            return std::make_unique<OwnSwapchain>(std::vector{std::move(image)});
        });
    }

    Result<> end_frame(std::span<const Layer> layers) override {
        return connection_ ? connection_->end_frame(layers) : Result<>{};
    }

private:
    std::string program_;
    vr::EVRApplicationType type_;
    Graphics graphics_;
    std::unique_ptr<TextureBinding> textures_;
    RuntimeInfo info_;  ///< The connection keeps it up to date.
    std::unique_ptr<Connection> connection_;
    Time display_time_ = now();
    Time next_try_;
    Time next_idle_frame_;
};

}  // namespace

Result<std::unique_ptr<Runtime>> make_runtime(const RuntimeOptions& options) {
    return std::make_unique<OpenVrRuntime>(options);
}

}  // namespace vergence::detail::openvr
