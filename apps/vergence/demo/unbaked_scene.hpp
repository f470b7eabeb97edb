#pragma once

#include <vector>

#include "demo/daylight.hpp"
#include "demo/demo.hpp"
#include "demo/shapes.hpp"

namespace viewer {

/// Painted shapes in their places, before they are lit. Each becomes a mesh, and is culled as one.
struct UnbakedScene {
    struct Metal {
        Shape shape;
        float roughness = 0.0F;
    };

    struct Ball {
        glm::vec3 centre;
        float radius;
        glm::vec3 color;
    };

    Lighting lighting;
    std::vector<Shape> solids;
    std::vector<Shape> foliage;    ///< Seen from both sides.
    std::vector<Metal> metals;     ///< They cast shadows, but the renderer lights them, since their look moves.
    std::vector<Canvas> canvases;  ///< Solids' triangles that lie on one of these get its light map.
    std::vector<Shape> lanterns;   ///< They shine by themselves.
    Shape door;
    Metal door_handle;

    // What can move or vanish has no part in the baked light.
    std::vector<Ball> loose_balls;
    Shape lever;  ///< Upright, with its pivot at the origin.
    glm::vec3 lever_pivot{0.0F};
    std::vector<Shape> glow;  ///< Blended by its vertices' alpha.
};

/// Bakes daylight into vertex colours and light maps, on unlit materials: the cheapest kind to draw.
Demo bake(const UnbakedScene& model);

/// Adds the loose balls, the lever and the glow, which `bake` leaves out.
void add_moving_parts(Demo& demo, const UnbakedScene& model);

/// Adds a shape where it is, with a material of its own.
void add_to(Scene& scene, const Shape& shape, const Material& material);

/// Adds a picture, for a material to use.
TextureMap add_to(Scene& scene, vergence::Pixels image, Wrap wrap_u, Wrap wrap_v);

}  // namespace viewer
