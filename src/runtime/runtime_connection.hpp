#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "input/bare_hands.hpp"
#include "runtime/background_call.hpp"
#include "runtime/shared_access.hpp"

namespace vergence::detail {

/// A session's runtime. It turns a connection that can die at any call into a steady run of snapshots.
///
/// It belongs to whoever holds the open frame, except where a function says otherwise.
class RuntimeConnection {
public:
    /// `runtime` is connected, or null for a session that is closed from the start.
    RuntimeConnection(std::unique_ptr<Runtime> runtime, bool reconnect);

    /// Only while it `is_usable`.
    Runtime& runtime() const { return *runtime_; }

    const Snapshot& snapshot() const { return snapshot_; }
    const RuntimeInfo& info() const { return info_; }
    bool connected() const { return snapshot_.connected; }
    bool is_usable() const { return runtime_ && connected() && !loss_; }

    /// Otherwise a passing error has left them as they were.
    bool has_fresh_controls() const { return !failing_since_; }

    /// Whether the runtime is gone for good.
    bool has_ended() const { return !connected() && !reconnect_; }

    /// Waits for the next frame and takes its snapshot. `before_disconnect` must destroy every swapchain.
    void advance(const std::function<void()>& before_disconnect);

    /// For the next `advance`. They belong to the thread that calls that.
    Preferences preferences;
    bool shows_room() const { return applied_ && applied_->passthrough; }

    /// Passes on the result of a call to the runtime, unless that says it is lost: the next snapshot tells that.
    Result<> absorb_loss(Result<> result);

    /// How the runtime took a frame's images. Refusals that go on for a second are taken for a loss.
    void note_submission(const Result<>& result);

    /// Lets go of the runtime, whose swapchains must be gone.
    void close();

    /// The lens masks, fetched again only when they have changed. `revision` tells when.
    struct Masks {
        PerEye<std::vector<glm::vec2>> triangles;
        std::uint64_t revision = 0;
    };
    const Masks& masks();

    /// Calls `use(runtime)` if there is a connection. From any thread.
    template <class Use>
    void if_connected(Use use) const {
        users_.if_open([&] { use(*runtime_); });
    }

private:
    void forget_frame();
    void try_to_reconnect();
    void sample();
    void repeat_without_poses(bool focused);
    void apply_preferences();
    void note(const Result<>& result);

    SharedAccess users_;
    std::unique_ptr<Runtime> runtime_;
    bool reconnect_;

    std::optional<Error> loss_;
    std::optional<Time> failing_since_;
    std::optional<Time> refusing_since_;
    std::optional<BackgroundCall> search_;
    std::string last_refusal_;
    std::optional<Preferences> applied_;
    std::vector<Device> last_devices_;
    PerHand<BareHand> bare_hands_{BareHand(Hand::left), BareHand(Hand::right)};
    RuntimeInfo info_;
    Snapshot snapshot_;

    Masks masks_;
    std::optional<std::uint64_t> fetched_revision_;
};

}  // namespace vergence::detail
