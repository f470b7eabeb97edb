#pragma once

#include <fstream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <vergence/interaction_event.hpp>
#include <vergence/session.hpp>

#include "run_link/run_link.hpp"
#include "session/session_recorder.hpp"
#include "window_content/window_screen.hpp"

namespace vergence::detail {

/// A session's part in `vergence run`: it records, writes event lines, feeds the window and takes the screenshot.
class RunGuest {
public:
    /// `run` has a link. `simulator` is null on a real runtime.
    static Result<std::unique_ptr<RunGuest>> create(const Run& run, std::shared_ptr<Simulator> simulator);

    bool is_last(std::uint64_t frame) const;

    /// Once a frame, when it is made.
    void see(const Frame& frame, const Input& input, bool menu_is_open);

    /// After the last frame, and again when the session closes, since that frame may have been submitted late.
    void finish();

    SessionRecorder recorder;
    std::vector<InteractionEvent> interaction_events;  ///< Since the last `see`.

private:
    void write_events(const Frame& frame, const Input& input, bool menu_is_open);
    Result<> update_window(const Frame& frame);
    Result<> take_screenshot();
    void check(const Result<>& result) const;

    Run run_;
    bool sees_command_ = false;  ///< From within a container it does not.
    std::shared_ptr<Simulator> simulator_;
    std::uint64_t last_frame_ = UINT64_MAX;

    std::ofstream events_;
    std::string lines_;
    bool menu_was_open_ = false;

    std::optional<WindowScreen> screen_;
    std::unique_ptr<WindowRole> role_;
    DesktopInput input_;
    bool shows_keys_ = true;
    bool has_warned_ = false;
};

}  // namespace vergence::detail
