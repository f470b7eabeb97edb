#include <system_error>

#include <spawn.h>
#include <unistd.h>

#include "platform/launch.hpp"

namespace vergence::detail {

Result<> spawn(const Launch& launch) {
    std::error_code ignored;
    // A relative path is from our folder, not from the one that it is to run in.
    std::vector<std::string> words{launch.program.has_parent_path() ? absolute(launch.program, ignored)
                                                                    : launch.program};
    words.insert(words.end(), launch.arguments.begin(), launch.arguments.end());
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    if (!launch.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
    const int error = posix_spawnp(nullptr, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error == 0 ? Result<>{} : fail(cannot_start(launch, std::generic_category().message(error)));
}

}  // namespace vergence::detail
