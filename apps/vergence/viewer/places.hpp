#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <vergence/transitions.hpp>

#include "demo/play.hpp"
#include "render/disposer.hpp"
#include "render/renderer.hpp"
#include "scene/placement.hpp"
#include "viewer/destination.hpp"

namespace viewer {

/// A destination, loaded.
struct Place {
    Model model;
    Placement placement;
    Playground playground;
    std::vector<std::string> warnings;  ///< Each is `FILE: cause`.
};

/// The round of scenes that the viewer shows, and the way from each to the next. Use it from the frame thread.
class Places {
public:
    struct Hooks {
        std::function<void(const Place&)> arrived;  ///< At the swap, while nothing of the scene is seen.
        std::function<bool()> give_up;              ///< Asked on the loading thread; yes fails the load.
    };

    /// `round` is not empty. Destroy this before `renderer` and the session.
    Places(vergence::Transitions& transitions, const Renderer& renderer, std::vector<Destination> round, Hooks hooks);
    Places(const Places&) = delete;
    Places& operator=(const Places&) = delete;

    /// Cancels a load, and waits until it has let go of the renderer.
    ~Places();

    /// Null until the first has been loaded.
    const Place* current() const { return has_arrived_ ? &current_ : nullptr; }

    /// Whether the next has been read ahead, so that `jump_to_next` will not take long.
    bool next_is_read() const { return round_[next_].is_read(); }

    /// Starts a transition to the destination after the last one tried, so a bad one is passed by. During a
    /// transition it does nothing. The first has no fade-out, as there is nothing to fade.
    vergence::Result<> go_to_next();

    /// The same within this call, with no transition.
    vergence::Result<> jump_to_next();

private:
    class Journey;

    std::shared_ptr<Journey> set_out();
    void arrive(Journey& journey);

    vergence::Transitions& transitions_;
    const Renderer& renderer_;
    std::vector<Destination> round_;
    Hooks hooks_;
    vergence::TransitionOptions look_;

    std::size_t next_ = 0;
    std::weak_ptr<Journey> journey_;  ///< Its transition owns it.
    Disposer disposer_;
    Place current_;
    bool has_arrived_ = false;
};

}  // namespace viewer
