#pragma once

#include <filesystem>
#include <vector>

/// Both also work on a file that is damaged or cannot be shown, since that is still someone's work.
namespace viewer {

/// By its contents, whatever its name: a .glb's header, or a JSON object with an "asset".
bool holds_gltf(const std::filesystem::path& file);

/// The buffers, images and other files that a glTF file names, as far as they exist.
std::vector<std::filesystem::path> files_used_by(const std::filesystem::path& scene);

}  // namespace viewer
