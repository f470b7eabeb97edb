#include "runtime/openvr/openvr_runtime.hpp"

#include <algorithm>
#include <mutex>

#include "graphics/own_swapchain.hpp"
#include "runtime/idle_pace.hpp"
#include "runtime/openvr/connection.hpp"

namespace vergence::detail::openvr {
namespace {

using namespace std::chrono_literals;

vr::EVRApplicationType type_for(const RuntimeOptions& options) {
    if (!options.graphics) return vr::VRApplication_Background;
    return options.overlay_only ? vr::VRApplication_Overlay : vr::VRApplication_Scene;
}

/// All of connecting that can block.
Result<std::unique_ptr<Client>> find_steamvr(vr::EVRApplicationType type) {
    auto client =
        Client::open(type, type == vr::VRApplication_Background ? Client::Use::tracking : Client::Use::drawing);
    if (client) VERGENCE_TRY(set_manifest(*(*client)->input));
    return client;
}

/// What lasts from one connection to the next.
class OpenVrRuntime final : public Runtime {
public:
    OpenVrRuntime(const RuntimeOptions& options, std::unique_ptr<TextureBinding> textures)
        : program_(options.name),
          type_(type_for(options)),
          graphics_(options.graphics),
          textures_(std::move(textures)) {}

    /// Connecting would start SteamVR, which the user may have closed on purpose. A background program does not.
    Search search(bool is_retry) override {
        pace_.note_try();
        return [is_retry, type = type_]() -> Result<Found> {
            if (is_retry) VERGENCE_TRY(Client::open(vr::VRApplication_Background, Client::Use::tracking));
            return find_steamvr(type).map([](std::unique_ptr<Client> client) -> Found {
                return std::make_shared<std::unique_ptr<Client>>(std::move(client));
            });
        };
    }

    Result<> connect(Found found) override {
        auto client = std::move(*std::static_pointer_cast<std::unique_ptr<Client>>(found));
        VERGENCE_TRY(
            store(Connection::open(std::move(client), type_, program_, graphics_, textures_.get()), connection_));
        info_ = connection_->info();
        return {};
    }

    void disconnect() override {
        connection_.reset();
        pace_.note_try();
    }

    bool may_be_back() override { return pace_.may_try_again(); }

    const RuntimeInfo& info() const override { return info_; }

    Result<> wait_frame() override {
        const Result<std::optional<Time>> shown = connection_ ? connection_->wait_frame() : std::nullopt;
        if (!shown) {
            display_time_ = std::max(display_time_ + 1us, steady_now());
            return fail(shown.error());
        }
        display_time_ = std::max(display_time_ + 1us, *shown ? **shown : pace_.wait(display_time_));
        return {};
    }

    Time display_time() const override { return display_time_; }

    Result<> sample(Snapshot& snapshot) override {
        if (!connection_) return {};  // It has been told to quit, and the snapshot still says so.
        VERGENCE_TRY(connection_->sample(display_time_, snapshot));
        info_ = connection_->info();
        // SteamVR kills a process that stays connected after that, and the program may have work to save first.
        if (snapshot.exit_requested) take_connection().reset();
        return {};
    }

    /// OpenVR has no passthrough for programs, and the refresh rate is a setting of the user's own.
    Result<> apply(const Preferences& /*preferences*/) override { return {}; }

    std::optional<Pose> locate_viewpoint() override {
        const auto head = locate(vr::k_unTrackedDeviceIndex_Hmd, display_time_);
        return head && head->tracked ? std::optional(head->motion.pose) : std::nullopt;
    }

    std::optional<Located> locate(DeviceId device, Time time) override {
        const std::scoped_lock lock(connection_mutex_);
        return connection_ ? connection_->locate(device, time) : std::nullopt;
    }

    void vibrate(DeviceId device, const Vibration& vibration) override {
        const std::scoped_lock lock(connection_mutex_);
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
    std::unique_ptr<Connection> take_connection() {
        const std::scoped_lock lock(connection_mutex_);
        return std::move(connection_);
    }

    std::string program_;
    vr::EVRApplicationType type_;
    Graphics graphics_;
    std::unique_ptr<TextureBinding> textures_;
    RuntimeInfo info_;
    std::mutex connection_mutex_;  ///< Over its going at a quit, which other threads do not see coming.
    std::unique_ptr<Connection> connection_;
    Time display_time_ = steady_now();
    IdlePace pace_;
};

}  // namespace

Result<std::unique_ptr<Runtime>> make_runtime(const RuntimeOptions& options) {
    auto textures = make_texture_binding(options.graphics);
    if (!textures) return fail(textures.error());
    return std::make_unique<OpenVrRuntime>(options, std::move(*textures));
}

Result<RuntimeInfo> describe() {
    auto client = find_steamvr(vr::VRApplication_Background);
    if (!client) return fail(client.error());
    return Connection::open(std::move(*client), vr::VRApplication_Background, "Vergence", nullptr, nullptr)
        .map([](const auto& connection) { return connection->info(); });
}

}  // namespace vergence::detail::openvr
