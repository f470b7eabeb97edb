#include "gltf/used_files.hpp"

#include "gltf/document.hpp"

namespace viewer {

using namespace gltf;

bool holds_gltf(const std::filesystem::path& file) {
    const UncheckedJson json = read_unchecked(file);
    return json.is_from_glb || outline_of(json.text.view()).has_asset;
}

std::vector<std::filesystem::path> files_used_by(const std::filesystem::path& scene) {
    Job job({});
    UriReader reader(std::filesystem::absolute(scene).parent_path(), job);
    std::vector<std::filesystem::path> files;
    for (const std::string& uri : outline_of(read_unchecked(scene).text.view()).file_uris) {
        if (const auto found = reader.find(uri)) files.push_back(found->file);
    }
    return files;
}

}  // namespace viewer
