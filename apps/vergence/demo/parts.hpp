#pragma once

#include "demo/unbaked_scene.hpp"

/// The parts of the demo. In both places the paving is at y = 0, and the terrace is round the origin.
namespace viewer {

// In both places.

inline constexpr glm::vec3 table_top{0.8F, 0.78F, -0.95F};  ///< Its middle.

/// Within reach of the right hand, with a lamp and its switch. Its far left is free for a dish.
void add_table(UnbakedScene& model, glm::vec3 top_color);

/// A door that faces -Z, with its frame, for an `arch` that stands on `threshold` and is `wall_thickness` thick.
void add_door(UnbakedScene& model, glm::vec3 threshold, float wall_thickness);
inline constexpr float door_radius = 0.7F;
inline constexpr float door_spring = 1.9F;

/// A ball of lit paper, white-hot round its middle and `tint` at the top and bottom.
Shape glowing_globe(float radius, glm::vec3 tint, int sides);

// The pavilion. Its arcade is ahead, along -Z.

inline constexpr float water_level = -0.16F;
inline constexpr float pergola_height = 3.0F;  ///< Under its beams.
inline constexpr float pergola_half_width = 2.35F;
inline constexpr float pergola_front = -2.05F;

/// Paving, walls, pergola and arcade.
void add_pavilion(UnbakedScene& model);

/// The table, the bench and the sculptures.
void add_furnishings(UnbakedScene& model);

void add_plants(UnbakedScene& model);

/// Puts mountains and sky round a lit scene, and a lake under it that mirrors them all.
void add_landscape(Scene& scene);

// The observatory.

inline constexpr glm::vec3 towards_planet{0.36F, 0.48F, -0.8F};

/// The planet takes the sun's part.
Lighting dusk();

/// Terrace, tower, lanterns and instruments.
void add_observatory(UnbakedScene& model);

/// Puts stars and the planet over a lit scene, and a sea of clouds under it.
void add_dusk_sky(Scene& scene);

}  // namespace viewer
