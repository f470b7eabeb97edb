#pragma once

#include <span>
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace viewer {

/// Plays a scene's clips in a loop. At first it plays the first, and every other that moves different nodes.
class Animator {
public:
    /// Takes `scene.animation`, which has at least one clip.
    explicit Animator(Scene& scene);

    /// All the space that the scene takes up while what is chosen plays. It starts that again.
    Bounds sweep(const Scene& scene);

    /// Plays the next clip alone, from its start. After the last comes what played at first.
    void choose_next();
    std::string playing() const;

    /// After its first calls it allocates nothing.
    void advance(double seconds);
    const Posture& posture() const { return posture_; }

private:
    void deform(const Animation::DeformedMesh& deformed);

    Animation animation_;
    std::vector<std::vector<std::size_t>> choices_;  ///< Each lists clips that play together.
    std::size_t choice_ = 0;
    double time_ = 0.0;
    std::vector<NodeState> states_;
    std::vector<glm::mat4> joints_;
    Posture posture_;
};

}  // namespace viewer
