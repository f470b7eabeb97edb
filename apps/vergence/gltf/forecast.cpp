#include "gltf/forecast.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "gltf/accessor.hpp"
#include "gltf/limits.hpp"

namespace viewer::gltf {
namespace {

/// Further sets are rare, and `Job::allocate` counts them as they come.
constexpr std::array<std::string_view, 8> usual_attributes{"POSITION",   "NORMAL",  "TANGENT",  "TEXCOORD_0",
                                                           "TEXCOORD_1", "COLOR_0", "JOINTS_0", "WEIGHTS_0"};

void forecast_attributes(Json attributes, Buffers& buffers, Job& job) {
    for (const std::string_view name : usual_attributes) forecast_accessor(attributes[name], buffers, job);
}

void forecast_draco(const PosedMesh::Part& part, Json compression, Buffers& buffers, Job& job) {
    limits::draco_elements.check(std::max(part.size.shapes, part.size.vertices));
    buffers.forecast(compression.required("bufferView"));
    for (const std::string_view name : usual_attributes) {
        if (const Json reference = part.primitive["attributes"][name]) job.forecast(unpacked_size(reference));
    }
    job.forecast(part.size.indices * sizeof(std::uint32_t));
}

}  // namespace

void forecast_geometry(const Plan& plan, const NodeTree& tree, Buffers& buffers, Job& job) {
    for (const PosedMesh& posed : plan.posed_meshes) {
        for (const PosedMesh::Part& part : posed.parts) {
            if (const Json compression = part.primitive["extensions"]["KHR_draco_mesh_compression"]) {
                forecast_draco(part, compression, buffers, job);
            } else {
                forecast_attributes(part.primitive["attributes"], buffers, job);
                forecast_accessor(part.primitive["indices"], buffers, job);
            }
            for (const MorphWeight& morph : posed.morphs) {
                forecast_attributes(part.primitive["targets"].item(morph.target), buffers, job);
            }
        }
        if (std::ranges::any_of(posed.parts, &PosedMesh::Part::skinned)) {
            forecast_accessor(posed.skin.follow("skins")["inverseBindMatrices"], buffers, job);
        }
        for (const std::uint32_t node : posed.nodes) {
            const Json copies = tree.descriptions.item(node)["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
            for (const std::string_view name : {"TRANSLATION", "ROTATION", "SCALE"}) {
                forecast_accessor(copies[name], buffers, job);
            }
        }
    }
}

}  // namespace viewer::gltf
