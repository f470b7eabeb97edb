// What a made-up scene of a given size costs the viewer, beyond what a tiny one does, on the OpenXR runtime.
//
//   growth_bench write triangles|nodes COUNT FILE.gltf
//   growth_bench show FILE.gltf TINY.gltf
//
// `show` prints the whole process's CPU to load it, the same for a frame, both in ms, and the peak memory in MiB.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include <vergence/session.hpp>

#include "fixture.hpp"
#include "measure.hpp"
#include "viewer/scene_switcher.hpp"

namespace {

using bench::must;
using namespace vergence;

constexpr float field_side = 20.0F;  // metres

/// Rolling ground, `side` metres each way, in about this many triangles.
void write_ground(std::ofstream& json, const std::filesystem::path& buffer, long triangles, float side) {
    const auto cells = static_cast<std::uint32_t>(std::lround(std::sqrt(static_cast<double>(triangles) / 2)));
    std::vector<glm::vec3> corners;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const glm::vec2 place = glm::vec2(column, row) / static_cast<float>(cells) * side;
            const auto here = static_cast<std::uint32_t>(corners.size());
            const std::uint32_t next = here + cells + 1;
            corners.emplace_back(place.x, 0.2F * std::sin(place.x) * std::sin(place.y), place.y);
            if (row < cells && column < cells)
                indices.insert(indices.end(), {here, next, next + 1, here, next + 1, here + 1});
        }
    }
    const auto corner_bytes = static_cast<std::streamsize>(corners.size() * sizeof corners[0]);
    const auto index_bytes = static_cast<std::streamsize>(indices.size() * sizeof indices[0]);
    std::ofstream(buffer, std::ios::binary)
        .write(reinterpret_cast<const char*>(corners.data()), corner_bytes)
        .write(reinterpret_cast<const char*>(indices.data()), index_bytes);
    json << fmt::format(R"("buffers": [{{"uri": "{0}", "byteLength": {1}}}],
"bufferViews": [{{"buffer": 0, "byteLength": {2}}}, {{"buffer": 0, "byteOffset": {2}, "byteLength": {3}}}],
"accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {4}}},
              {{"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": {5}}}],
"meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1}}]}}],
)",
                        buffer.filename().string(), corner_bytes + index_bytes, corner_bytes, index_bytes,
                        corners.size(), indices.size());
}

/// The same field either way: one mesh, or a node for each tile of two triangles.
bool write_scene(const std::filesystem::path& file, bool as_nodes, long count) {
    const long tiles = as_nodes ? std::lround(std::sqrt(static_cast<double>(count))) : 1;
    const float tile_side = field_side / static_cast<float>(tiles);
    std::ofstream json(file);
    json << R"({"asset": {"version": "2.0"},)";
    write_ground(json, std::filesystem::path(file).replace_extension("bin"), as_nodes ? 2 : count, tile_side);
    json << R"("nodes": [)";
    for (long tile = 0; tile < tiles * tiles; ++tile) {
        const glm::vec2 place = glm::vec2(glm::ivec2(tile % tiles, tile / tiles)) * tile_side;
        json << fmt::format(R"({}{{"mesh": 0, "translation": [{:.4f}, 0, {:.4f}]}})", tile == 0 ? "" : ",\n", place.x,
                            place.y);
    }
    return static_cast<bool>(json << "]}\n" << std::flush);
}

void show(const std::filesystem::path& file, const std::filesystem::path& tiny) {
    bench::Fixture fixture;
    Session& session = fixture.session;
    must(session.rig().set_origin({{0.5F * field_side, 2.0F, 1.2F * field_side}}));  // All of it is in view.
    viewer::Renderer& renderer = fixture.renderer;
    viewer::SceneSwitcher scenes(session.transitions(), renderer, viewer::scene_sources(std::array{tiny, file}), {});

    const auto visit = [&] {
        const double start = bench::process_milliseconds();
        must(scenes.jump_to_next());
        const double load = bench::process_milliseconds() - start;
        std::vector<double> frames;
        while (frames.size() < 7) {
            const double before = bench::process_milliseconds();
            Frame frame = session.next_frame().value();
            if (frame.stereo() == nullptr) continue;
            must(renderer.draw(*frame.stereo(), std::array{viewer::Placed{&scenes.current()->model}}));
            must(frame.submit());
            must(renderer.last_pass());
            frames.push_back(bench::process_milliseconds() - before);
        }
        std::ranges::sort(frames);
        return glm::dvec3(load, frames[frames.size() / 2], bench::peak_mebibytes());
    };
    const glm::dvec3 least = visit();
    const glm::dvec3 cost = visit();
    std::printf("%.2f %.2f %.2f\n", cost.x, cost.y, cost.z - least.z);
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::string_view> words(argv + 1, argv + argc);
    if (words.size() == 4 && words[0] == "write" && (words[1] == "triangles" || words[1] == "nodes")) {
        return write_scene(words[3], words[1] == "nodes", std::max(std::strtol(argv[3], nullptr, 10), 2L)) ? 0 : 1;
    }
    if (words.size() != 3 || words[0] != "show") {
        std::fputs("usage: growth_bench write triangles|nodes COUNT FILE.gltf | show FILE.gltf TINY.gltf\n", stderr);
        return 2;
    }
    show(words[1], words[2]);
}
