#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/gtc/quaternion.hpp>

#include "scene/deformation.hpp"

namespace viewer {

struct Node {
    std::optional<std::uint32_t> parent;
    glm::dmat4 to_parent{1.0};
    glm::dmat4 to_world{1.0};
};

/// What a clip can change of a node.
struct NodeState {
    std::uint32_t node = 0;
    glm::dvec3 translation{0.0};
    glm::dvec4 rotation{0.0, 0.0, 0.0, 1.0};  ///< x, y, z, w. It need not be of unit length.
    glm::dvec3 scale{1.0};
    std::vector<float> weights;  ///< Of its mesh's morph targets.
    bool moves = false;          ///< Otherwise only its weights change.

    glm::dmat4 to_parent() const;
};

struct Channel {
    enum class Property { translation, rotation, scale, weights };
    enum class Interpolation { step, linear, cubic };

    std::uint32_t state = 0;  ///< Into `Animation::states`.
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times;   ///< Seconds. There is at least one, and they never fall.
    std::vector<float> values;  ///< For each time a value; if cubic, between a tangent in and a tangent out.
};

struct Clip {
    std::string name;
    std::vector<Channel> channels;
    float duration = 0.0F;
};

struct Skin {
    std::vector<std::uint32_t> joints;  ///< Nodes.
    std::vector<glm::dmat4> inverse_binds;
    glm::dvec3 anchor{0.0};  ///< Skinned vertices are measured from this point of the world, to keep them exact.

    /// For each joint, from the mesh to the world less `anchor`.
    void find_matrices(std::span<const Node> nodes, std::vector<glm::mat4>& matrices) const;
};

/// All that moves in a scene. It is empty if there are no clips.
struct Animation {
    struct MovingInstance {
        std::uint32_t instance = 0;
        std::uint32_t node = 0;
        glm::dmat4 to_node{1.0};
    };

    struct DeformedMesh {
        std::uint32_t mesh = 0;
        Deformation deformation;
        std::optional<std::uint32_t> state;  ///< Has the weights of its morphs.
        std::optional<std::uint32_t> skin;
    };

    std::vector<Clip> clips;
    std::vector<NodeState> states;  ///< At rest.
    std::vector<Node> nodes;
    std::vector<std::uint32_t> moving_nodes;  ///< Parents come first.
    std::vector<Skin> skins;
    std::vector<MovingInstance> instances;
    std::vector<DeformedMesh> meshes;
    glm::dmat4 to_scene{1.0};  ///< From the world of the nodes.
};

/// A scene at one moment of its animation.
struct Posture {
    std::vector<glm::mat4> transforms;  ///< One for each of the scene's instances.
    std::vector<Mesh> meshes;           ///< One for each of its meshes. Only one that is deformed has vertices.
};

}  // namespace viewer
