#pragma once

#include <filesystem>
#include <memory>

#include "session/room.hpp"

namespace test {

/// The variable that names the folder in which programs keep their state on this system.
extern const char* const state_variable;

/// Where the mock is installed, as SteamVR would be.
std::filesystem::path mock_folder();

/// A fresh SteamVR mock, for this process and those that it starts. A rule that was broken fails the test.
std::unique_ptr<Room> steam_room();

/// The same with every quirk on, and passing for xrizer too.
std::unique_ptr<Room> quirky_steam_room();

}  // namespace test
