#include "gltf/load.hpp"

#include <cmath>
#include <map>
#include <new>

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/vector_relational.hpp>

#include <vergence/utf8.hpp>

#include "gltf/forecast.hpp"
#include "gltf/glossy.hpp"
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

/// If a mesh lies far from its own origin for its size, moves its vertices there. Returns where they were.
glm::vec3 recentre(Mesh& mesh) {
    const glm::vec3 centre = mesh.bounds.centre();
    if (glm::length(centre) < std::max<double>(limits::near_origin, mesh.bounds.longest_side())) return glm::vec3(0.0F);
    for (Vertex& vertex : mesh.vertices) vertex.position -= centre;
    mesh.bounds = {mesh.bounds.min - centre, mesh.bounds.max - centre};
    return centre;
}

struct ReadSkin {
    std::uint32_t index = 0;        ///< Into `Animation::skins`.
    std::vector<glm::mat4> joints;  ///< At rest.
    bool moves = false;
};

class Loader {
public:
    Loader(const std::filesystem::path& file, Job& job)
        : job_(job),
          document_(file, job),
          uris_(std::filesystem::absolute(file).parent_path(), job),
          buffers_(document_, uris_, job),
          primitives_(buffers_, job),
          tree_(read_nodes(document_.root(), job)),
          clips_(read_clips(document_.root(), tree_, buffers_, job)) {}

    Scene load() && {
        const Plan plan = make_plan(tree_, clips_);
        forecast_geometry(plan, tree_, buffers_, job_);
        job_.begin_stage(0.05F, 0);
        for (const PosedMesh& posed : plan.posed_meshes) {
            for (const PosedMesh::Part& part : posed.parts) material_of(part.primitive);
        }
        Images images(document_.root(), scene_.materials, uris_, buffers_, job_);

        job_.begin_stage(1.0F, plan.indices * texels_an_index + images.texels());
        scene_.instances.reserve(plan.instances);
        for (const PosedMesh& posed : plan.posed_meshes) add_posed_mesh(posed);
        choose_origin();
        keep_animation();
        images.decode_into(scene_);
        GlossyConverter glossy(scene_.images, job_);
        for (std::size_t i = 0; i < parsed_materials_.size(); ++i) {
            const ParsedMaterial& parsed = parsed_materials_[i];
            const bool lost_map = parsed.has_specular_map && !scene_.materials[i].metal_rough_map;
            if (parsed.specular) glossy.convert(scene_.materials[i], lost_map ? glm::vec4(0.0F) : *parsed.specular);
        }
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
            parsed_materials_.push_back(read_material(reference.follow("materials"), job_));
            scene_.materials.push_back(parsed_materials_.back().material);
        }
        return entry->second;
    }

    const ReadSkin& skin_of(Json reference) {
        const auto [entry, is_new] = skins_.try_emplace(reference.integer());
        if (!is_new) return entry->second;
        std::vector<Skin>& skins = scene_.animation.skins;
        entry->second.index = static_cast<std::uint32_t>(skins.size());
        const Skin& skin = skins.emplace_back(read_skin(reference.follow("skins"), tree_, buffers_, job_));
        skin.find_matrices(tree_.nodes, entry->second.joints);
        entry->second.moves = std::ranges::any_of(skin.joints, [&](std::uint32_t node) { return clips_.moves[node]; });
        return entry->second;
    }

    void add_posed_mesh(const PosedMesh& posed) {
        const auto first_mesh = static_cast<std::uint32_t>(scene_.meshes.size());
        std::vector<glm::dvec3> origins;
        origins.reserve(posed.parts.size());
        for (const PosedMesh::Part& part : posed.parts) origins.push_back(add_part(posed, part));
        for (const std::uint32_t node : posed.nodes) {
            for (const glm::dmat4& copy : read_copies(tree_.descriptions.item(node), buffers_, job_)) {
                for (std::uint32_t i = 0; i < origins.size(); ++i)
                    place(first_mesh + i, node, glm::translate(copy, origins[i]), posed.parts[i].skinned);
            }
        }
    }

    /// Returns the point that the mesh's vertices are measured from.
    glm::dvec3 add_part(const PosedMesh& posed, const PosedMesh::Part& part) {
        Animation::DeformedMesh deformed{.mesh = static_cast<std::uint32_t>(scene_.meshes.size()),
                                         .state = posed.state};
        RestPose pose{.morphs = posed.morphs, .morphs_change = posed.state.has_value()};
        glm::dvec3 origin(0.0);
        if (part.skinned) {
            const ReadSkin& skin = skin_of(posed.skin);
            pose.joints = skin.joints;
            pose.joints_move = skin.moves;
            deformed.skin = skin.index;
            origin = scene_.animation.skins[skin.index].anchor;
        }
        const std::uint32_t material = material_of(part.primitive);
        Mesh& mesh = scene_.meshes.emplace_back(
            primitives_.read(part.primitive, parsed_materials_[material].uv_sets, pose, deformed.deformation));
        mesh.material = material;
        job_.advance(part.size.indices * texels_an_index);
        if (deformed.deformation.vertices.empty()) return origin + glm::dvec3(recentre(mesh));
        scene_.animation.meshes.push_back(std::move(deformed));
        return origin;
    }

    /// A skinned mesh follows its joints, and not its node.
    void place(std::uint32_t mesh, std::uint32_t node, const glm::dmat4& to_node, bool skinned) {
        const glm::dmat4 transform = skinned ? to_node : tree_.nodes[node].to_world * to_node;
        if (!within_reach(scene_.meshes[mesh].bounds, transform)) {
            tree_.descriptions.item(node).refuse(
                "has a transform that is not finite, or absurdly large: the limit is 1e12 m");
        }
        if (!skinned && clips_.moves[node]) {
            scene_.animation.instances.push_back({static_cast<std::uint32_t>(scene_.instances.size()), node, to_node});
        }
        scene_.instances.push_back({mesh, transform});
        places_.emplace_back(transform[3]);
    }

    /// At the median of the instances, if floats are too coarse there for the user's eyes or for the scene's size.
    void choose_origin() {
        glm::dvec3 median(0.0);
        std::vector<glm::vec3> centres;
        centres.reserve(scene_.instances.size());
        for (const Instance& instance : scene_.instances) centres.push_back(scene_.bounds_of(instance).centre());
        const auto middle = centres.begin() + std::ssize(centres) / 2;
        for (int axis = 0; axis < 3; ++axis) {
            std::ranges::nth_element(centres, middle, {}, [axis](glm::vec3 centre) { return centre[axis]; });
            median[axis] = std::round((*middle)[axis]);
        }
        if (glm::length(median) < std::clamp(1000.0 * scene_.bounds().longest_side(), 100.0, limits::near_origin))
            return;
        scene_.origin = median;
        for (std::size_t i = 0; i < places_.size(); ++i)
            scene_.instances[i].transform[3] = glm::dvec4(places_[i] - median, 1.0);
    }

    void keep_animation() {
        Animation& animation = scene_.animation;
        if (animation.instances.empty() && animation.meshes.empty()) {
            animation = {};
            return;
        }
        animation.clips = std::move(clips_.clips);
        animation.states = std::move(clips_.states);
        animation.nodes = std::move(tree_.nodes);
        animation.to_scene = glm::translate(glm::dmat4(1.0), -scene_.origin);
        for (const std::uint32_t node : tree_.parents_first) {
            if (clips_.moves[node]) animation.moving_nodes.push_back(node);
        }
    }

    Job& job_;
    Document document_;
    UriReader uris_;
    Buffers buffers_;
    PrimitiveReader primitives_;
    NodeTree tree_;
    Clips clips_;
    std::map<std::int64_t, std::uint32_t> materials_;  ///< From the document's index; -1 is the default material.
    std::vector<ParsedMaterial> parsed_materials_;     ///< For each of the scene's materials.
    std::map<std::uint32_t, ReadSkin> skins_;
    std::vector<glm::dvec3> places_;  ///< The exact translation of each instance.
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
