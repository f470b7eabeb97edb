#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <vergence/transitions.hpp>

#include "demo/demo_interaction.hpp"
#include "render/disposer.hpp"
#include "render/renderer.hpp"
#include "viewer/scene_source.hpp"

namespace viewer {

/// A scene that is ready to show.
struct UploadedScene {
    Model model;
    std::shared_ptr<Exhibit> exhibit;  ///< Null in the demo, which has the next two.
    vergence::Pose start;
    Interactables interactables;
    std::size_t source = 0;
    std::size_t unit = 0;               ///< Into `cli::units`.
    std::vector<std::string> warnings;  ///< Each is `FILE: cause`.
};

/// Loads the viewer's scenes in turn, and swaps each in during a transition. Use it from the frame thread.
class SceneSwitcher {
public:
    struct Hooks {
        std::function<void(const UploadedScene&)> swapped;  ///< At the swap, while nothing of the scene is seen.
        std::function<bool()> give_up;                      ///< Asked on the loading thread; yes fails the load.
    };

    /// `sources` is not empty. Destroy this before `renderer` and the session.
    SceneSwitcher(vergence::Transitions& transitions, const Renderer& renderer, std::vector<SceneSource> sources,
                  Hooks hooks);
    SceneSwitcher(const SceneSwitcher&) = delete;
    SceneSwitcher& operator=(const SceneSwitcher&) = delete;

    /// Cancels a load, and waits until it has let go of the renderer.
    ~SceneSwitcher();

    /// Null until the first has been loaded.
    const UploadedScene* current() const { return has_scene_ ? &current_ : nullptr; }

    /// Whether the next has been read ahead, so that `jump_to_next` will not take long.
    bool next_is_read() const { return sources_[next_].is_read(); }

    /// Starts a transition to the scene after the last one tried, so a bad one is passed by. During a
    /// transition it does nothing. The first has no fade-out, as there is nothing to fade.
    vergence::Result<> go_to_next();

    /// The same within this call, with no transition.
    vergence::Result<> jump_to_next();

    /// Starts a transition to the current scene, read in the next of `cli::units`.
    vergence::Result<> change_unit();

private:
    class SceneLoad;

    std::shared_ptr<SceneLoad> begin_load();
    void swap_in(SceneLoad& load);

    vergence::Transitions& transitions_;
    const Renderer& renderer_;
    std::vector<SceneSource> sources_;
    Hooks hooks_;
    vergence::TransitionOptions transition_options_;

    std::size_t next_ = 0;
    std::weak_ptr<SceneLoad> load_;  ///< Its transition owns it.
    Disposer disposer_;
    UploadedScene current_;
    bool has_scene_ = false;
};

}  // namespace viewer
