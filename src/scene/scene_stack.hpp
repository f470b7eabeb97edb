#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include <vergence/scene_layer.hpp>

namespace vergence::detail {

/// A session's scene layers. Each keeps its address, and its slot, for as long as the session lives.
class SceneStack {
public:
    SceneStack();

    Result<SceneLayer*> add(const StereoOptions& options);
    Result<> remove(const SceneLayer* layer);

    /// The slots that are in use, from the bottom up.
    std::span<const std::size_t> order() const { return order_; }
    SceneLayer& operator[](std::size_t slot) { return *layers_[slot]; }
    SceneLayer& bottom() { return *layers_.front(); }
    SceneLayer& top() { return *layers_[order_.back()]; }

private:
    std::array<std::optional<SceneLayer>, max_scene_layers> layers_;
    std::vector<std::size_t> order_{0};
};

}  // namespace vergence::detail
