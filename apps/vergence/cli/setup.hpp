#pragma once

#include <memory>
#include <stdexcept>
#include <string_view>

#include <vergence/session.hpp>
#include <vergence/simulator.hpp>
#include <vergence/window.hpp>

#include "cli/options.hpp"

/// What the verbs share.
namespace cli {

/// Ends the command with a message and status 1.
struct Failure : std::runtime_error {
    explicit Failure(const vergence::Error& error) : std::runtime_error(error.message), code(error.code) {}
    vergence::ErrorCode code;
};

template <class T>
T must(vergence::Result<T> result) {
    if (!result) throw Failure(result.error());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// One line on standard error. A message that starts with a file's name stands alone; any other follows ours.
void tell(std::string_view message, bool names_a_file = false);
void tell(const vergence::Error& error);

/// For failures that a run goes on after, so that its other files are still written.
class FailureLog {
public:
    /// Tells the user of a failure, and gives false for it.
    bool check(const vergence::Result<>& result);
    void set_failed() { status_ = Status::failed; }
    Status status() const { return status_; }

private:
    Status status_ = Status::done;
};

/// Empty if settings are to be neither read nor written.
std::filesystem::path settings_file(const Options& options);

std::shared_ptr<vergence::Simulator> make_simulator(const Options& options);

/// None when headless or on a real runtime, nor when there is no display and the run ends by itself.
std::optional<vergence::Window> open_simulator_window(const Options& options,
                                                      const std::shared_ptr<vergence::Simulator>& simulator,
                                                      const vergence::WindowOptions& wanted);

/// Once a frame. A window that fails, as when the desktop goes, is dropped. False if the run is to end: the user has
/// closed the window, or it is gone and the simulator cannot do without it.
bool update_window(std::optional<vergence::Window>& window, const vergence::Frame& frame, const Options& options,
                   const vergence::Simulator* simulator);

/// Says when a loop is to end: after `--frames`, at the end of a script, or when `stop_requested`.
class Stop {
public:
    Stop(const Options& options, const vergence::Simulator* simulator);

    bool is_last(const vergence::Frame& frame) const;

private:
    std::optional<std::uint64_t> last_frame_;
};

}  // namespace cli
