#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include <tl/expected.hpp>

#include "gltf/job.hpp"

namespace viewer::gltf {

/// A value, or words that follow a file's name, such as "does not exist".
template <class T>
using OrComplaint = tl::expected<T, std::string>;

/// Bytes that are still on the disk.
struct FileRange {
    std::filesystem::path file;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;

    /// As far as it lies within this one.
    FileRange part(std::uint64_t from, std::uint64_t length) const {
        from = std::min(from, size);
        return {file, offset + from, std::min(length, size - from)};
    }
};

/// As UTF-8, with only the ASCII letters changed.
std::string lower_case(const std::filesystem::path& name);

/// Only of a regular file: reading a pipe or a device might never end.
OrComplaint<FileRange> whole_file(const std::filesystem::path& file);

OrComplaint<Blob> read_file(const FileRange& range, Job& job);

/// For a look at a header, which is not kept and so counts against no limit.
OrComplaint<Blob> peek(const FileRange& range);

inline bool is_embedded(std::string_view uri) { return uri.starts_with("data:"); }

/// Reads what a document's URIs name: embedded data or local files, never the network.
class UriReader {
public:
    UriReader(std::filesystem::path folder, Job& job) : folder_(std::move(folder)), job_(job) {}

    /// A complaint starts with the URI. Of a file, only the first `most` bytes are read.
    OrComplaint<Blob> read(std::string_view uri, std::uint64_t most = UINT64_MAX);

    /// For one that is not embedded.
    OrComplaint<FileRange> find(std::string_view uri);

private:
    std::filesystem::path locate(std::string_view uri);
    std::filesystem::path match_case(const std::filesystem::path& name);

    std::filesystem::path folder_;
    Job& job_;
    std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> listings_;  ///< By lower-case name.
};

}  // namespace viewer::gltf
