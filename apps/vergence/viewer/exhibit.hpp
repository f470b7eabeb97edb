#pragma once

#include <optional>
#include <vector>

#include <vergence/interaction.hpp>

#include "cli/options.hpp"
#include "demo/solids.hpp"
#include "render/renderer.hpp"
#include "scene/animator.hpp"

namespace viewer {

/// How a glTF scene is shown: at life size, or as a model over a floor, which the hands can move, turn and scale.
/// A place starts at life size, and anything else as a model.
class Exhibit {
public:
    static constexpr vergence::ObjectId model = 1'000'000;
    static Scene floor();

    /// Scales `scene` to metres and takes its animation. Without a `start`, it finds where the user can stand.
    Exhibit(Scene& scene, float metres_per_unit, const std::optional<cli::Start>& start);

    bool is_model() const { return is_model_; }
    void switch_size();

    /// Where to put the rig on entering, and after a switch.
    vergence::Pose standing_place() const;

    /// The scene without its sky.
    const Bounds& subject() const { return subject_; }

    /// What the hands can point at and take, until the next switch.
    vergence::WorldQueries world() const;
    static vergence::Handling handling();

    /// The model rises and sinks with `eyes`, the height of the user's eyes at rest.
    void update(float eyes, const vergence::Interaction& interaction);
    void place(const Model& scenery, const Model& floor_model, std::vector<Placed>& models) const;

    std::optional<Animator> animator;

private:
    float floor_height() const;
    glm::mat4 transform() const;

    Bounds bounds_;
    Bounds subject_;
    std::optional<vergence::Pose> place_;  ///< Absent for a thing, which has the viewer's floor at life size too.
    std::optional<Solids> solids_;
    bool is_model_ = false;

    // Of the model.
    vergence::Pose pose_;
    float scale_ = 1.0F;
    float eyes_ = 0.0F;
};

}  // namespace viewer
