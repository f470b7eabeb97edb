#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "runtime/runtime.hpp"

namespace vergence::detail {

/// The session's tie to its runtime. It turns a connection that can die at any call into a steady run of snapshots.
class RuntimeConnection {
public:
    /// `runtime` is connected. `before_disconnect` must destroy every swapchain.
    RuntimeConnection(std::unique_ptr<Runtime> runtime, bool reconnect, std::function<void()> before_disconnect);

    Runtime& runtime() const { return *runtime_; }
    const Snapshot& snapshot() const { return snapshot_; }
    bool connected() const { return connected_; }

    /// Whether the runtime is gone for good.
    bool has_ended() const { return !connected_ && !reconnect_; }

    /// Waits for the next frame and takes its snapshot.
    void advance();

    /// Passes on the result of a call to the runtime, unless that says it is lost: the next snapshot tells that.
    Result<> absorb_loss(Result<> result);
    bool is_usable() const { return connected_ && !loss_; }

    /// The lens masks, fetched again only when they have changed. `revision` tells when.
    struct Masks {
        PerEye<std::vector<glm::vec2>> triangles;
        std::uint64_t revision = 0;
    };
    const Masks& masks();

private:
    void forget_frame();
    void try_to_reconnect();
    void disconnect(const Error& cause);

    std::unique_ptr<Runtime> runtime_;
    bool reconnect_;
    std::function<void()> before_disconnect_;
    bool connected_ = true;
    std::optional<Error> loss_;
    std::string last_refusal_;
    Snapshot snapshot_;
    Masks masks_;
    std::optional<std::uint64_t> fetched_revision_;
};

}  // namespace vergence::detail
