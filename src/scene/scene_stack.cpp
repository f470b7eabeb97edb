#include "scene/scene_stack.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/try.hpp"

namespace vergence::detail {

SceneStack::SceneStack() {
    for (auto& layer : layers_) layer.emplace();
}

Result<SceneLayer*> SceneStack::add(const StereoOptions& options) {
    if (order_.size() == max_scene_layers) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("a session has at most {} scene layers", max_scene_layers));
    }
    std::size_t slot = 0;
    while (std::ranges::count(order_, slot) != 0) ++slot;
    SceneLayer& layer = layers_[slot].emplace();
    VERGENCE_TRY(layer.set_options(options));
    order_.push_back(slot);
    return &layer;
}

Result<> SceneStack::remove(const SceneLayer* layer) {
    if (layer == &bottom()) return fail(ErrorCode::invalid_argument, "the bottom scene layer stays; pause it instead");
    if (std::erase_if(order_, [&](std::size_t slot) { return &*layers_[slot] == layer; }) != 0) return {};
    return fail(ErrorCode::invalid_argument, "that is not one of this session's scene layers");
}

}  // namespace vergence::detail
