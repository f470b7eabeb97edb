#pragma once

#include <memory>

#include "session/room.hpp"

namespace test {

/// A fresh SteamVR mock, for this process and those that it starts. A rule that was broken fails the test.
std::unique_ptr<Room> steam_room();

/// The same with every quirk on, and passing for xrizer too.
std::unique_ptr<Room> quirky_steam_room();

}  // namespace test
