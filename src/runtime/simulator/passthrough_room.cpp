#include "runtime/simulator/passthrough_room.hpp"

#include <array>
#include <vector>

#include "base/try.hpp"
#include "graphics/meshes.hpp"

namespace vergence::detail {
namespace {

constexpr Extent picture_size{1024, 512};

// Metres.
constexpr float tile_side = 0.5F;
constexpr glm::vec3 lowest_corner{-2.5F, 0.0F, -2.5F};
constexpr glm::ivec3 tile_counts{10, 6, 10};

/// The face across `axis`, at its low end or its high one.
void add_face(int axis, bool is_high, glm::vec3 color, std::vector<MeshVertex>& mesh) {
    const int across = (axis + 1) % 3;
    const int along = (axis + 2) % 3;
    for (int row = 0; row < tile_counts[along]; ++row) {
        for (int column = 0; column < tile_counts[across]; ++column) {
            const glm::u8vec4 shade(color * ((row + column) % 2 == 0 ? 1.0F : 0.85F), 255);
            for (const MeshVertex& corner : quad({column, row}, {column + 1, row + 1}, 0.0F)) {
                glm::vec3 tiles(static_cast<float>(is_high ? tile_counts[axis] : 0));
                tiles[across] = corner.position.x;
                tiles[along] = corner.position.y;
                mesh.push_back({.position = lowest_corner + tiles * tile_side, .color = shade});
            }
        }
    }
}

std::vector<MeshVertex> room_mesh() {
    std::vector<MeshVertex> mesh;
    for (const bool is_high : {false, true}) {
        add_face(0, is_high, {150, 170, 160}, mesh);
        add_face(1, is_high, is_high ? glm::vec3(220) : glm::vec3(150, 110, 70), mesh);
        add_face(2, is_high, {200, 190, 160}, mesh);
    }
    return mesh;
}

}  // namespace

Result<PassthroughRoom> PassthroughRoom::create(GraphicsDevice& graphics) {
    Texture image;
    VERGENCE_TRY(store(graphics.create_image({picture_size}), image));
    auto picture = std::make_unique<OwnSwapchain>(std::vector{std::move(image)});
    VERGENCE_TRY(picture->acquire());
    VERGENCE_TRY(picture->release());
    return PassthroughRoom(std::move(picture));
}

ProjectionLayer PassthroughRoom::layer_for(const Pose& head, const PerEye<EyeGeometry>& eyes) {
    ProjectionLayer& layer = layer_.emplace();
    for (const Eye eye : both_eyes)
        layer.views[eye] = {head * eyes[eye].pose, eyes[eye].frustum, {picture_.get(), 0, half_of(picture_size, eye)}};
    return layer;
}

Result<> PassthroughRoom::draw(GraphicsDevice& graphics) const {
    if (!layer_) return {};
    static const std::vector<MeshVertex> mesh = room_mesh();
    const auto seen_by = [](const ProjectionView& view) {
        const glm::mat4 to_clip = projection(view.frustum, ClipSpace::vulkan, {.nearest = 0.01F, .reversed = true});
        return Draw{
            .triangles = mesh, .transform = to_clip * to_matrix(inverse(view.pose)), .viewport = view.color.rect};
    };
    return graphics.draw(*picture_->released(), {0, 0, 0, 1},
                         std::array{seen_by(layer_->views.left), seen_by(layer_->views.right)});
}

}  // namespace vergence::detail
