#include "run_link/run_link.hpp"

#include <algorithm>

#include <vergence/output_file.hpp>
#include <vergence/utf8.hpp>

#include "base/text_file.hpp"
#include "base/try.hpp"
#include "platform/environment.hpp"
#include "platform/shared_file.hpp"

namespace vergence::detail {
namespace {

namespace fs = std::filesystem;

constexpr const char* link_name = "link";

Result<Run> open_run(const fs::path& folder) {
    return map_shared(folder / link_name, sizeof(RunLink)).map([&](const std::shared_ptr<void>& memory) {
        return Run{std::static_pointer_cast<RunLink>(memory), folder};
    });
}

}  // namespace

fs::path SharedText::path() const { return utf8_path(std::string(utf8.begin(), std::ranges::find(utf8, '\0'))); }

Result<> SharedText::set(const fs::path& path) {
    const std::string text = to_utf8(path);
    if (text.size() >= utf8.size()) return fail(file_error(path, 0, "the name is too long"));
    utf8 = {};
    std::ranges::copy(text, utf8.begin());
    return {};
}

Result<Run> Run::create(const fs::path& folder) {
    VERGENCE_TRY(write_file(folder / link_name, std::string(1, '\0')));
    std::error_code error;
    fs::resize_file(folder / link_name, sizeof(RunLink), error);
    if (error) return fail(file_error(folder / link_name, 0, error.message()));
    Result<Run> run = open_run(folder);
    if (run) run->link->version = RunLink::own_version;
    return run;
}

Result<Run> Run::find() {
    const fs::path folder = utf8_path(environment_variable(run_variable));
    if (folder.empty()) return Run{};
    std::error_code error;
    const std::uintmax_t size = fs::file_size(folder / link_name, error);
    if (error) {
        return fail(ErrorCode::no_runtime,
                    "the `vergence run` that started this program has ended; to go on without it, unset VERGENCE_RUN");
    }
    if (size == sizeof(RunLink)) {
        if (Result<Run> run = open_run(folder); !run || run->link->version == RunLink::own_version) return run;
    }
    return fail(ErrorCode::missing_interface,
                "this program and `vergence run` are from different releases of Vergence; use the program's own");
}

fs::path settings_file_under_run(const fs::path& own) {
    const auto link = Run::find().value_or(Run{}).link;
    return link && (link->headless || !link->settings.empty()) ? link->settings.path() : own;
}

}  // namespace vergence::detail
