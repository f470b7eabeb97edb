#include "runtime/openxr/openxr_runtime.hpp"

#include <algorithm>

#include "runtime/idle_pace.hpp"
#include "runtime/openxr/connection.hpp"

namespace vergence::detail::openxr {
namespace {

/// What lasts from one connection to the next.
class OpenXrRuntime final : public Runtime {
public:
    OpenXrRuntime(const RuntimeOptions& options, std::unique_ptr<GraphicsBinding> binding)
        : program_(options.name),
          overlay_only_(options.overlay_only),
          extras_(options.openxr ? *options.openxr : Extras{}),
          graphics_(options.graphics),
          binding_(std::move(binding)),
          pace_(extras_.retry_period) {}

    const Connection* connection() const { return connection_.get(); }

    Search search(bool /*is_retry*/) override {
        pace_.note_try();
        return [program = program_, names = Connection::wanted_extensions(overlay_only_, extras_, binding_.get())] {
            std::vector<const char*> wanted(names.size());
            std::ranges::transform(names, wanted.begin(), &std::string::c_str);
            return Instance::create(program, wanted).map([](Instance instance) -> Found {
                return std::make_shared<Instance>(std::move(instance));
            });
        };
    }

    Result<> connect(Found found) override {
        auto connection = Connection::open(std::move(*std::static_pointer_cast<Instance>(found)), overlay_only_,
                                           extras_, graphics_.get(), binding_.get());
        pace_.note_try();
        if (!connection) return fail(connection.error());
        VERGENCE_TRY((*connection)->instance().describe().map([&](RuntimeInfo info) { info_ = std::move(info); }));
        connection_ = std::move(*connection);
        info_.refresh_hz = connection_->refresh_hz();
        return {};
    }

    void disconnect() override {
        connection_.reset();
        pace_.note_try();
    }

    bool may_be_back() override { return pace_.may_try_again(); }

    const RuntimeInfo& info() const override { return info_; }

    Result<> wait_frame() override {
        if (connection_) VERGENCE_TRY(connection_->poll_events());
        if (connection_ && connection_->has_frames()) {
            return connection_->begin_frame().map([&](Time time) { display_time_ = std::max(display_time_, time); });
        }
        display_time_ = pace_.wait(display_time_);
        return {};
    }

    Time display_time() const override { return display_time_; }

    Result<> sample(Snapshot& snapshot) override {
        VERGENCE_TRY(connection_->sample(display_time_, snapshot));
        info_.refresh_hz = connection_->refresh_hz();
        info_.eyes = snapshot.eyes;
        return {};
    }

    Result<> apply(const Preferences& /*preferences*/) override { return {}; }

    std::optional<Pose> locate_viewpoint() override {
        const auto head = locate(device_for(Role::head).id, display_time_);
        return head && head->tracked ? std::optional(head->motion.pose) : std::nullopt;
    }

    std::optional<Located> locate(DeviceId device, Time time) override {
        return connection_ ? connection_->locate(device, time) : std::nullopt;
    }

    void vibrate(DeviceId device, const Vibration& vibration) override {
        if (connection_) connection_->actions().vibrate(device, vibration);
    }

    Result<std::vector<glm::vec2>> hidden_area(Eye eye) override { return connection_->hidden_area(eye); }

    std::optional<glm::vec2> play_area() override { return connection_->spaces().play_area(); }

    Result<std::unique_ptr<Swapchain>> create_swapchain(const ImageSpec& spec) override {
        auto chain = XrImageChain::create(connection_->session(), *graphics_, *binding_, connection_->retired(), spec);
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
    return Instance::create("Vergence", {}).and_then([](const Instance& instance) { return instance.describe(); });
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
