#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "graphics/d3d12/context.hpp"

namespace vergence::detail::d3d12 {

/// Things that the GPU reads after the CPU has filled them. Only as many are ever touched as it has under way at once.
template <class Item, std::size_t Count>
class FencedPool {
public:
    struct Entry {
        Item item;
        Fence busy_until = 0;  ///< Whoever takes it sets this.
    };

    /// The first that the GPU is done with. It waits only if there is none.
    Result<Entry*> take(const Context& context) {
        const Fence completed = context.completed();
        const auto idle =
            std::ranges::find_if(entries_, [=](const Entry& each) { return each.busy_until <= completed; });
        if (idle != entries_.end()) return &*idle;
        Entry& oldest = *std::ranges::min_element(entries_, {}, &Entry::busy_until);
        return context.has_passed(oldest.busy_until, true).map([&](bool) { return &oldest; });
    }

private:
    std::array<Entry, Count> entries_{};
};

}  // namespace vergence::detail::d3d12
