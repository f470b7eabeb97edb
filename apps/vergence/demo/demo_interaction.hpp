#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <vergence/interaction.hpp>
#include <vergence/session.hpp>

#include "demo/props.hpp"
#include "demo/solids.hpp"

namespace viewer {

/// What the user can point at and work in one scene.
struct Interactables {
    std::unique_ptr<const Solids> solids;  ///< Null in a glTF scene.
    std::optional<Props> props;            ///< As they are on arrival.
    std::vector<Model> prop_meshes;
};

/// Lets the user point, teleport, turn, and work the props of the scene they are in.
class DemoInteraction {
public:
    /// `halo` is the uploaded `DemoInteraction::halo()`.
    DemoInteraction(vergence::Session& session, Model halo);
    DemoInteraction(const DemoInteraction&) = delete;
    DemoInteraction& operator=(const DemoInteraction&) = delete;

    static Scene halo();

    /// It must last until the next one is entered.
    void enter(const Interactables& interactables);

    /// For a scene with no props. What the queries use must last as long.
    void enter(vergence::WorldQueries world);
    vergence::Interaction& interaction() { return interaction_; }

    void set_world_dragging(bool on);

    void update(const vergence::Frame& frame);

    /// These are of the last update.
    std::span<const vergence::InteractionEvent> events() const { return interaction_.events(); }
    std::span<const PropEvent> prop_events() const { return prop_events_; }
    bool door_opened() const;

    /// Appends the props, and a halo round what a hand could take.
    void place(const vergence::Frame& frame, std::vector<Placed>& models) const;

private:
    vergence::WorldQueries queries();

    vergence::Session& session_;
    Model halo_;
    vergence::WorldQueries world_;
    const Solids* solids_ = nullptr;
    std::optional<Props> props_;
    std::span<const Model> prop_meshes_;
    std::vector<PropEvent> prop_events_;
    vergence::Interaction interaction_;
    vergence::Subscription driving_;
};

}  // namespace viewer
