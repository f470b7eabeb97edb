#include "gltf/document.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <set>

#include "gltf/files.hpp"
#include "gltf/limits.hpp"

namespace viewer::gltf {
namespace {

using namespace std::string_view_literals;

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they are");

constexpr std::size_t glb_header_size = 12;
constexpr std::size_t chunk_header_size = 8;
constexpr std::size_t head_size = 64;  // Enough to tell a film or an archive from a scene.
constexpr int most_chunks = 16;        // The two that matter should be the first two.

constexpr std::array supported_extensions{"EXT_mesh_gpu_instancing"sv,
                                          "EXT_meshopt_compression"sv,
                                          "KHR_draco_mesh_compression"sv,
                                          "KHR_materials_emissive_strength"sv,
                                          "KHR_materials_unlit"sv,
                                          "KHR_mesh_quantization"sv,
                                          "KHR_meshopt_compression"sv,
                                          "KHR_node_visibility"sv,
                                          "KHR_texture_transform"sv,
                                          "EXT_texture_webp"sv,
                                          "KHR_materials_pbrSpecularGlossiness"sv};

/// An extension with one of these in its name leaves the shapes as they are.
constexpr std::array cosmetic_words{"_materials_"sv, "_texture_"sv, "_lights_"sv,     "_technique"sv,
                                    "_animation_"sv, "_audio"sv,    "_environment"sv, "_xmp"sv};

template <class T>
T or_refuse(OrComplaint<T> result) {
    if (!result) throw Refusal("it " + result.error());
    return std::move(*result);
}

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    if (bytes.size() < offset + sizeof word) throw Refusal("the file is cut off");
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

[[noreturn]] void refuse_version(std::string_view version) {
    throw Refusal("this is glTF " + excerpt(version) + "; export it again as glTF 2.0");
}

/// The length that a .glb's header gives, once the header is known to be sound.
std::uint32_t glb_length(std::string_view head, std::uint64_t file_size) {
    if (word_at(head, 4) != 2) refuse_version(std::to_string(word_at(head, 4)));
    const std::uint32_t length = word_at(head, 8);
    if (length > file_size) {
        throw Refusal("the file is cut off: it has " + std::to_string(file_size) + " of its " + std::to_string(length) +
                      " bytes");
    }
    return length;
}

std::optional<FileRange> find_chunk(const FileRange& glb, std::string_view type) {
    std::uint64_t at = glb_header_size;
    for (int seen = 0; seen < most_chunks && at + chunk_header_size <= glb.size; ++seen) {
        const Blob header = or_refuse(peek(glb.part(at, chunk_header_size)));
        const std::uint32_t length = word_at(header.view(), 0);
        FileRange chunk = glb.part(at + chunk_header_size, length);
        if (chunk.size < length) throw Refusal("the file is cut off in the middle of a chunk");
        if (header.view().substr(4) == type) return chunk;
        at += chunk_header_size + length;
    }
    return std::nullopt;
}

bool may_be_json(std::string_view head) {
    if (head.starts_with("\xEF\xBB\xBF")) head.remove_prefix(3);
    const std::size_t start = head.find_first_not_of(" \t\r\n");
    return start == std::string_view::npos || head[start] == '{';
}

void check_is_json(std::string_view head) {
    if (may_be_json(head)) return;
    if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) throw Refusal("this is UTF-16; save it as UTF-8");
    if (head.starts_with("version https://git-lfs")) throw Refusal("this is a Git LFS pointer; run `git lfs pull`");
    throw Refusal("this is not a glTF file: it is neither a JSON object nor a .glb");
}

void check_version(Json root) {
    const Json asset = root["asset"];
    if (!asset) throw Refusal("this is not a glTF file: it has no \"asset\"");
    const std::string_view version = asset.required("version").text();
    if (version != "2" && !version.starts_with("2.")) refuse_version(version);
}

void check_extensions(Json root, Job& job) {
    std::set<std::string_view> ignored;
    for (const std::string_view array : {"materials", "textures"}) {
        for (const Json& owner : root[array].items()) {
            for (const std::string_view name : owner["extensions"].keys()) ignored.insert(name);
        }
    }
    const auto supported = [](std::string_view name) { return std::ranges::count(supported_extensions, name) > 0; };
    for (const Json& entry : root["extensionsRequired"].items()) {
        const std::string_view name = entry.text();
        const auto in_name = [&](std::string_view word) { return name.find(word) != std::string_view::npos; };
        if (std::ranges::any_of(cosmetic_words, in_name)) ignored.insert(name);
        if (!supported(name) && !ignored.contains(name)) {
            throw Refusal("it requires the extension " + excerpt(name) + ", which is not supported");
        }
    }
    for (const std::string_view name : ignored) {
        if (!supported(name)) job.warn(excerpt(name) + " is not supported; the scene may look plainer than intended");
    }
}

}  // namespace

Document::Document(const std::filesystem::path& file, Job& job) {
    FileRange text = or_refuse(whole_file(file));
    if (text.size == 0) throw Refusal("the file is empty");

    const Blob head = or_refuse(peek(text.part(0, head_size)));
    if (head.view().starts_with("glTF")) {
        const FileRange glb = text.part(0, glb_length(head.view(), text.size));
        const auto chunk = find_chunk(glb, "JSON");
        if (!chunk) throw Refusal("the file has no JSON chunk");
        text = *chunk;
        binary_chunk_ = find_chunk(glb, "BIN\0"sv);
    } else {
        check_is_json(head.view());
    }
    limits::json_bytes.check(text.size);
    job.forecast(text.size);
    tree_ = parse_json(or_refuse(read_file(text, job)).view());
    check_version(root());
    check_extensions(root(), job);
}

UncheckedJson read_unchecked(const std::filesystem::path& file) {
    const auto read = [](const FileRange& range) { return peek(range).value_or(Blob()); };
    const OrComplaint<FileRange> whole = whole_file(file);
    if (!whole) return {};
    const Blob head = read(whole->part(0, head_size));
    const std::uint64_t most = limits::json_bytes.most;
    if (!head.view().starts_with("glTF")) return {may_be_json(head.view()) ? read(whole->part(0, most)) : Blob()};

    constexpr std::size_t start = glb_header_size + chunk_header_size;
    const std::uint64_t length = head.view().size() < start ? 0 : word_at(head.view(), glb_header_size);
    return {read(whole->part(start, std::min(length, most))), true};
}

}  // namespace viewer::gltf
