#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <vergence/interaction.hpp>

#include "render/renderer.hpp"

namespace viewer {

/// The things on the demo's table that each show one way of handling: a console with a button, a slider and a knob,
/// and a spyglass and a planet, which stay in the air where they are let go.
class Gadgets {
public:
    enum : vergence::ObjectId { button = 100, slider, knob, spyglass, planet, end };
    static constexpr vergence::ObjectId spyglass_rest = end;  ///< A snap place.

    static bool has(vergence::ObjectId object) { return object >= button && object < end; }
    static std::string_view name(vergence::ObjectId object);
    static vergence::Handling handling_of(vergence::ObjectId object);

    /// One for each gadget, and then the furniture that they stand on. `place` takes their models in that order.
    static std::vector<Scene> meshes();
    static constexpr std::size_t mesh_count = end - button + 1;

    Gadgets();

    const vergence::Pose& pose_of(vergence::ObjectId object) const { return poses_[object - button]; }

    /// The ball round the part of it that is nearest to a point, as centre and radius.
    glm::vec4 handle_of(vergence::ObjectId object, glm::vec3 near_point) const;

    void put(vergence::ObjectId object, const vergence::Pose& pose) { poses_[object - button] = pose; }
    void hold(const vergence::Held& held);

    void place(std::span<const Model> meshes, std::vector<Placed>& models) const;

private:
    std::array<vergence::Pose, end - button> poses_;
    float planet_scale_ = 1.0F;
};

}  // namespace viewer
