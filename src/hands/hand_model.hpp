#pragma once

#include <optional>
#include <span>
#include <vector>

#include <vergence/hand_meshes.hpp>
#include <vergence/time.hpp>

#include "graphics/meshes.hpp"
#include "hands/hints.hpp"

namespace vergence::detail {

/// The user's devices, hands, arms, pointers and hints in one frame. The mesh is made when somebody first asks for it.
class HandModel {
public:
    /// In tracking space.
    struct User {
        std::span<const Device> devices;
        std::span<const Controller> controllers;
        const PerHand<std::optional<HandJoints>>& joints;
        const Rig& rig;
    };

    struct Label {
        Quad corners;  ///< In tracking space.
        GpuImage* picture;
    };

    /// It has nothing in it until `show` is called.
    void clear();
    void set_pointer(Hand hand, const PointerLine& line);

    /// Once a frame, drawn or not, since `arms` remember.
    void show(const User& user, const HandLook& look, Hints hints, Arms& arms, Seconds elapsed);

    /// So that a frame which is kept holds none of the device's images.
    void drop_hints() {
        hints_.reset();
        labels_.clear();
    }

    const TriangleMesh& mesh(const User& user);
    std::span<const Label> labels() const { return labels_; }  ///< After `mesh`.

private:
    void add_device_in_hand(const Device& device, Hand hand, const User& user);
    void add_hints(Hand hand, const Pose& grip, const Controller& controls);

    bool is_due_ = false;
    HandLook look_;
    Hints hints_;
    std::optional<Pose> head_;
    PerHand<std::optional<Arm>> arms_;
    PerHand<PointerLine> pointers_;
    PerHand<std::vector<glm::vec3>> points_;

    TriangleMesh mesh_;
    std::vector<Label> labels_;
};

}  // namespace vergence::detail
