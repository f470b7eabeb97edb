#pragma once

#include <memory>
#include <optional>
#include <string>

#include <vergence/error.hpp>
#include <vergence/launch.hpp>

namespace vergence::detail {

/// A program that this one has started. It goes on running when this is destroyed.
class Child {
public:
    virtual ~Child() = default;

    /// Absent while it runs. If a signal ended it, 128 and the signal's number. Do not ask again after that.
    virtual std::optional<int> exit_status() = 0;
    virtual void kill() = 0;
};

/// Succeeds only once the other program is really running. It inherits nothing but the standard streams.
Result<std::unique_ptr<Child>> start_program(const Launch& launch);

/// Each system's part of that, and its error.
Result<std::unique_ptr<Child>> spawn(const Launch& launch);
Error cannot_start(const Launch& launch, const std::string& cause);

}  // namespace vergence::detail
