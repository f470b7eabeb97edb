#pragma once

#include <array>
#include <memory>
#include <mutex>

#include <vergence/sample.hpp>

#include "runtime/runtime_connection.hpp"
#include "session/frame_data.hpp"

namespace vergence::detail {

/// Answers other threads from the runtime and from a copy of the latest frame, so that they never wait for the next.
class DeviceSampler {
public:
    explicit DeviceSampler(std::shared_ptr<RuntimeConnection> connection);

    /// In each frame: when its devices are known, and again when its controllers are.
    void publish(const FrameData& frame);
    /// Nothing is held or focused any more.
    void close();

    Time now() const;
    Sample sample(Role role, Time time) const;

private:
    struct Latest {
        std::optional<DeviceId> device;
        Controller controls;
    };

    std::shared_ptr<RuntimeConnection> connection_;
    const bool is_stepped_;

    mutable std::mutex mutex_;
    std::array<Latest, role_count> latest_;
    Pose from_standing_;
    Time read_at_;
    bool focused_ = false;
    std::uint64_t recenterings_ = 0;
};

}  // namespace vergence::detail
