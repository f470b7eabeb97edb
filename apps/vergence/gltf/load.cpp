#include "gltf/load.hpp"

#include <cmath>
#include <map>
#include <new>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <vergence/utf8.hpp>

#include "gltf/forecast.hpp"
#include "gltf/images.hpp"
#include "gltf/limits.hpp"
#include "gltf/materials.hpp"
#include "gltf/plan.hpp"

namespace viewer {
namespace gltf {
namespace {

/// For progress: an index, with its part of a vertex, takes about as long as decoding this many pixels.
constexpr std::uint64_t texels_an_index = 3;

/// False for NaN too.
bool within_reach(glm::vec3 point) {
    return glm::all(glm::lessThanEqual(glm::abs(point), glm::vec3(limits::coordinate)));
}

bool within_reach(const Bounds& bounds, const glm::mat4& transform) {
    for (int column = 0; column < 4; ++column) {
        if (!within_reach(transform[column])) return false;
    }
    const Bounds placed = bounds.transformed(transform);
    return within_reach(placed.min) && within_reach(placed.max);
}

class Loader {
public:
    Loader(const std::filesystem::path& file, Job& job)
        : job_(job),
          document_(file, job),
          uris_(std::filesystem::absolute(file).parent_path(), job),
          buffers_(document_, uris_, job),
          primitives_(buffers_, job),
          nodes_(read_nodes(document_.root())) {}

    Scene load() && {
        const Plan plan = make_plan(nodes_);
        forecast_geometry(plan, nodes_, buffers_, job_);
        job_.begin_stage(0.05F, 0);
        for (const PosedMesh& posed : plan.posed_meshes) {
            for (const PosedMesh::Part& part : posed.parts) material_of(part.primitive);
        }
        Images images(document_.root(), scene_.materials, uris_, buffers_, job_);

        job_.begin_stage(1.0F, plan.indices * texels_an_index + images.texels());
        scene_.instances.reserve(plan.instances);
        for (const PosedMesh& posed : plan.posed_meshes) add_posed_mesh(posed);
        images.decode_into(scene_);
        job_.begin_stage(1.0F, 0);
        return std::move(scene_);
    }

private:
    /// An index into the scene's materials, which are added as they are first met.
    std::uint32_t material_of(Json primitive) {
        const Json reference = primitive["material"];
        const std::int64_t key = reference ? std::int64_t{reference.integer()} : -1;
        const auto [entry, is_new] = materials_.try_emplace(key, static_cast<std::uint32_t>(scene_.materials.size()));
        if (is_new) {
            ParsedMaterial parsed = read_material(reference.follow("materials"), job_);
            scene_.materials.push_back(parsed.material);
            uv_sets_.push_back(std::move(parsed.uv_sets));
        }
        return entry->second;
    }

    std::span<const glm::mat4> joints_of(Json skin) {
        const auto [entry, is_new] = skins_.try_emplace(skin.integer());
        if (is_new) entry->second = read_joints(skin.follow("skins"), nodes_, buffers_, job_);
        return entry->second;
    }

    void add_posed_mesh(const PosedMesh& posed) {
        const auto first_mesh = static_cast<std::uint32_t>(scene_.meshes.size());
        for (const PosedMesh::Part& part : posed.parts) {
            const std::uint32_t material = material_of(part.primitive);
            const RestPose pose{posed.morphs, part.skinned ? joints_of(posed.skin) : std::span<const glm::mat4>()};
            scene_.meshes.push_back(primitives_.read(part.primitive, uv_sets_[material], pose));
            scene_.meshes.back().material = material;
            job_.advance(part.size.indices * texels_an_index);
        }
        for (const std::uint32_t node : posed.nodes) place(posed, first_mesh, nodes_[node]);
    }

    void place(const PosedMesh& posed, std::uint32_t first_mesh, const Node& node) {
        for (const glm::mat4& copy : read_copies(node.description, buffers_, job_)) {
            std::uint32_t mesh = first_mesh;
            for (const PosedMesh::Part& part : posed.parts) {
                const glm::mat4 transform = part.skinned ? copy : node.to_world * copy;
                if (!within_reach(scene_.meshes[mesh].bounds, transform)) {
                    node.description.refuse(
                        "has a transform that is not finite, or absurdly large: the limit is 1e12 m");
                }
                scene_.instances.push_back({mesh++, transform});
            }
        }
    }

    Job& job_;
    Document document_;
    UriReader uris_;
    Buffers buffers_;
    PrimitiveReader primitives_;
    std::vector<Node> nodes_;
    std::map<std::int64_t, std::uint32_t> materials_;  ///< From the document's index; -1 is the default material.
    std::vector<std::vector<std::uint32_t>> uv_sets_;  ///< For each of the scene's materials.
    std::map<std::uint32_t, std::vector<glm::mat4>> skins_;
    Scene scene_;
};

}  // namespace
}  // namespace gltf

vergence::Result<LoadedScene> load_gltf(const std::filesystem::path& file, const LoadProgress& progress) {
    const auto failure = [&](const std::string& cause, std::size_t line = 0) {
        const std::string place =
            line == 0 ? vergence::to_utf8(file) : vergence::to_utf8(file) + ":" + std::to_string(line);
        return vergence::fail(vergence::ErrorCode::bad_file, place + ": " + cause);
    };
    try {
        gltf::Job job(progress);
        LoadedScene loaded{.scene = gltf::Loader(file, job).load()};
        for (const std::string& cause : job.warnings())
            loaded.warnings.push_back(vergence::to_utf8(file) + ": " + cause);
        return loaded;
    } catch (const gltf::Refusal& refusal) {
        return failure(refusal.what(), refusal.line);
    } catch (const std::bad_alloc&) {
        return failure("there is not enough memory to load it");
    } catch (const std::exception& error) {
        return failure(error.what());
    }
}

}  // namespace viewer
