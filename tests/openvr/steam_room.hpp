#pragma once

#include <memory>

#include "session/room.hpp"

namespace test {

/// A fresh SteamVR mock, for this process and those that it starts. A rule that was broken fails the test.
std::unique_ptr<Room> steam_room();

}  // namespace test
