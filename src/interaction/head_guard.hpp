#pragma once

#include <optional>

#include "interaction/interaction_context.hpp"

namespace vergence::detail {

/// Notices when the user's own steps take their head through a surface.
class HeadGuard {
public:
    void update(const InteractionContext& context);

    bool is_in_wall() const { return entered_.has_value(); }

    /// Wherever the head is next, it may be.
    void reset() { *this = {}; }

private:
    std::optional<glm::vec3> clear_;  ///< The last place that the head may be, in tracking space.
    glm::vec3 last_{0.0F};
    std::optional<Time> entered_;
};

}  // namespace vergence::detail
