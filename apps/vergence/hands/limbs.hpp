#pragma once

#include <utility>
#include <vector>

#include <vergence/arms.hpp>
#include <vergence/frame.hpp>

#include "render/renderer.hpp"

namespace viewer {

/// Shows the user's own arms, with a glove round each controller, or the fingers of a hand that is tracked.
class Limbs {
public:
    /// `meshes` are the uploaded `Limbs::meshes()`.
    explicit Limbs(std::vector<Model> meshes) : meshes_(std::move(meshes)) {}

    static std::vector<Scene> meshes();

    /// Once a frame, drawn or not, since elbows remember.
    void update(const vergence::Frame& frame);

    /// Appends what belongs to each hand that has a pose. An arm that comes up to the eyes is left out.
    void place(const vergence::Frame& frame, std::vector<Placed>& models) const;

private:
    std::vector<Model> meshes_;
    vergence::Arms arms_;
    vergence::Wrists wrists_;
    glm::vec3 eyes_{0.0F};  ///< In tracking space.
};

}  // namespace viewer
