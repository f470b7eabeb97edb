#pragma once

#include <vergence/interaction.hpp>

#include "callbacks.hpp"

namespace vergence::python {

/// What Python knows as an `Interaction`.
class InteractionObject : public Interaction {
public:
    explicit InteractionObject(Interaction&& interaction) : Interaction(std::move(interaction)) {}

    Callbacks callbacks;  ///< It keeps its world.
};

}  // namespace vergence::python
