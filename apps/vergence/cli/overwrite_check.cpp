#include "cli/overwrite_check.hpp"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include <vergence/output_file.hpp>
#include <vergence/utf8.hpp>

#include "cli/setup.hpp"
#include "gltf/files.hpp"
#include "gltf/used_files.hpp"
#include "platform/process.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

/// A file of the run, with words for what it is.
struct NamedFile {
    std::string role;
    fs::path path;
};

bool has_extension(const fs::path& file, std::string_view extension) {
    return viewer::gltf::lower_case(file.filename()).ends_with(extension);
}

bool has_gltf_name(const fs::path& file) { return has_extension(file, ".gltf") || has_extension(file, ".glb"); }

bool are_the_same(const fs::path& first, const fs::path& second) {
    std::error_code ignored;
    if (fs::exists(first, ignored)) return fs::equivalent(first, second, ignored);
    return are_the_same_name(first.filename(), second.filename()) &&
           fs::equivalent(first.parent_path(), second.parent_path(), ignored);
}

std::vector<NamedFile> inputs_of(const Options& options) {
    std::vector<NamedFile> inputs{{"the file of --script", options.script},
                                  {"the file of --bindings", options.bindings},
                                  {"the file of --headset", options.headset}};
    for (const fs::path& scene : options.scenes) inputs.push_back({"one of the scenes", scene});
    inputs.push_back({"the program", options.program.program});
    for (const std::string& word : options.program.arguments) {
        std::error_code ignored;
        const fs::path file = vergence::utf8_path(word);
        if (fs::is_regular_file(file, ignored)) inputs.push_back({"one of the program's arguments", file});
    }
    for (NamedFile& input : inputs) input.path = vergence::resolve_output(input.path).value_or(input.path);
    return inputs;
}

void add_files_of(std::span<const fs::path> scenes, std::vector<NamedFile>& files) {
    for (const fs::path& scene : scenes) {
        for (fs::path& file : viewer::files_used_by(scene))
            files.push_back({"used by " + vergence::to_utf8(scene), std::move(file)});
    }
}

}  // namespace

vergence::Result<> check_overwrites(const Options& options) {
    const auto refuse = [](std::string why) { return fail(vergence::ErrorCode::invalid_argument, std::move(why)); };
    const std::vector<NamedFile> outputs{
        {"--record", options.record},
        {"--settings", options.verb == Verb::view ? settings_file(options) : options.settings},
        {"--screenshot", options.screenshot},
        {"--events", options.events},
        {"--stats", options.stats}};
    std::vector<NamedFile> taken = inputs_of(options);
    bool has_read_scenes = false;
    for (const auto& [option, name] : outputs) {
        const auto file = name.empty() ? std::nullopt : vergence::resolve_output(name);
        if (!file) continue;
        const std::string given = fmt::format("{} {}", option, vergence::to_utf8(name));

        // Reading large scenes takes a moment, so it is left out where there is nothing to lose.
        std::error_code ignored;
        if (fs::exists(*file, ignored) && !std::exchange(has_read_scenes, true)) add_files_of(options.scenes, taken);
        for (const NamedFile& other : taken) {
            if (are_the_same(*file, other.path))
                return refuse(fmt::format("{}: it is {}, and would be written over", given, other.role));
        }
        if (has_gltf_name(name) || has_gltf_name(*file) || viewer::holds_gltf(*file))
            return refuse(
                fmt::format("{}: a glTF file is never written; put a name for the output after {}", given, option));
        if (name == options.screenshot && !has_extension(name, ".png"))
            return refuse(given + ": the name must end in .png");
        taken.push_back({"the file of " + option, *file});
    }
    return {};
}

}  // namespace cli
