#pragma once

#include <memory>

#include "session/room.hpp"

/// Monado, made to act out all that is known of another runtime at once, for as long as the room lasts.
namespace test {

std::unique_ptr<Room> steamvr_personality();
std::unique_ptr<Room> wivrn_personality();
std::unique_ptr<Room> virtual_desktop_personality();

}  // namespace test
