#include "graphics/opengl/functions.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <string>

#include <fmt/core.h>

namespace vergence::detail::opengl {
namespace {

constexpr Version always{};
constexpr Version never{99, 0};

/// The version that brought a feature, and the extension that has it before that, without its "GL_" and vendor.
struct Source {
    Version since;
    std::string_view extension{};
};

struct FeatureRow {
    Feature feature;
    Source desktop;
    Source es;
    std::array<std::string_view, 6> functions{};  ///< In OpenGL ES's extension, the vendor follows each name.
};

constexpr std::array feature_rows{
    FeatureRow{Feature::alpha_to_one, {always}, {never, "multisample_compatibility"}},
    FeatureRow{Feature::clip_control, {{4, 5}, "clip_control"}, {never, "clip_control"}, {"ClipControl"}},
    FeatureRow{Feature::clip_distances, {always}, {never, "clip_cull_distance"}},
    FeatureRow{Feature::depth_clamp, {always}, {never, "depth_clamp"}},
    FeatureRow{Feature::indexed_blend_functions,
               {{4, 0}},
               {{3, 2}, "draw_buffers_indexed"},
               {"BlendEquationSeparatei", "BlendFuncSeparatei"}},
    FeatureRow{Feature::indexed_blending,
               {always},
               {{3, 2}, "draw_buffers_indexed"},
               {"ColorMaski", "Disablei", "Enablei", "IsEnabledi"}},
    FeatureRow{Feature::level_queries, {always}, {{3, 1}}},
    FeatureRow{Feature::multisample_arrays, {always}, {{3, 2}}},
    FeatureRow{Feature::multisample_storage, {{4, 3}, "texture_storage_multisample"}, {{3, 1}}},
    FeatureRow{Feature::multisample_textures, {always}, {{3, 1}}},
    FeatureRow{Feature::pipelines,
               {{4, 1}, "separate_shader_objects"},
               {{3, 1}, "separate_shader_objects"},
               {"ActiveShaderProgram", "DeleteProgramPipelines", "GenProgramPipelines"}},
    FeatureRow{Feature::polygon_mode, {always}, {never, "polygon_mode"}, {"PolygonMode"}},
    FeatureRow{Feature::srgb_switch, {always}, {never, "sRGB_write_control"}},
    FeatureRow{Feature::subroutines, {{4, 0}, "shader_subroutine"}, {never}},
    FeatureRow{Feature::texture_views, {{4, 3}, "texture_view"}, {never, "texture_view"}, {"TextureView"}},
    FeatureRow{Feature::viewport_arrays,
               {{4, 1}, "viewport_array"},
               {never, "viewport_array"},
               {"Disablei", "Enablei", "GetFloati_v", "IsEnabledi", "ScissorIndexedv", "ViewportIndexedfv"}}};

std::string_view as_text(const GLubyte* text) { return text != nullptr ? reinterpret_cast<const char*>(text) : ""; }

// From the text, since asking a context older than 3.0 for the numbers is an error.
Version version_in(std::string_view words) {
    words.remove_prefix(std::min(words.find_first_of("0123456789"), words.size()));
    const char* const end = words.data() + words.size();
    Version version{};
    const auto [dot, error] = std::from_chars(words.data(), words.data() + words.size(), version[0]);
    if (error == std::errc{} && dot != end) std::from_chars(dot + 1, end, version[1]);
    return version;
}

}  // namespace

Functions::Functions(const Context& current) : context(current) {
    if (context.api == Context::Api::none) return;
    is_es_ = text(GL_VERSION).starts_with("OpenGL ES");
    version_ = version_in(text(GL_VERSION));
    if (is_new_enough()) find_features();
}

void Functions::find_features() {
    std::set<std::string_view> extensions;
    for (auto index = static_cast<GLuint>(integer(GL_NUM_EXTENSIONS)); index-- > 0;)
        extensions.insert(as_text(GetStringi(GL_EXTENSIONS, index)));
    const auto offers = [&](std::string_view vendor, const Source& source) {
        return extensions.contains(fmt::format("GL_{}_{}", vendor, source.extension));
    };

    for (const FeatureRow& row : feature_rows) {
        bool is_there = is_es_ ? version_ >= row.es.since : version_ >= row.desktop.since || offers("ARB", row.desktop);
        for (const std::string_view vendor : {"OES", "EXT", "NV"}) {
            if (is_there || !is_es_ || !offers(vendor, row.es)) continue;
            is_there = true;
            load_from_extension(row.functions, vendor);
        }
        features_[static_cast<std::size_t>(row.feature)] = is_there;
    }
}

void Functions::load_from_extension(std::span<const std::string_view> names, std::string_view vendor) {
    const auto load = [&]<class Pointer>(Pointer& function, std::string_view name) {
        if (std::ranges::count(names, name) == 0) return;
        function = reinterpret_cast<Pointer>(context.function(fmt::format("gl{}{}", name, vendor).c_str()));
    };
#define VERGENCE_GL_LOAD(name) load(name, #name);
    VERGENCE_GL_FUNCTIONS(VERGENCE_GL_LOAD)
#undef VERGENCE_GL_LOAD
}

GLint Functions::integer(GLenum name) const {
    GLint value = 0;
    GetIntegerv(name, &value);
    return value;
}

std::string_view Functions::text(GLenum name) const { return as_text(GetString(name)); }

}  // namespace vergence::detail::opengl
