#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "gltf/files.hpp"
#include "gltf/job.hpp"
#include "gltf/json.hpp"

namespace viewer::gltf {

/// A parsed .gltf or .glb file, of a version and with extensions that can be shown.
class Document {
public:
    Document(const std::filesystem::path& file, Job& job);

    Json root() const { return Json(*tree_); }

    /// The buffer inside a .glb.
    const std::optional<FileRange>& binary_chunk() const { return binary_chunk_; }

private:
    std::shared_ptr<const nlohmann::json> tree_;
    std::optional<FileRange> binary_chunk_;
};

struct UncheckedJson {
    Blob text;
    bool is_from_glb = false;
};

/// The JSON of a .gltf or a .glb of any version, as far as it is there. Empty for any other kind of file.
UncheckedJson read_unchecked(const std::filesystem::path& file);

}  // namespace viewer::gltf
