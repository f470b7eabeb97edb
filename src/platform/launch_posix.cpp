#include <csignal>
#include <system_error>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/launch.hpp"

namespace vergence::detail {
namespace {

class PosixChild final : public Child {
public:
    explicit PosixChild(pid_t id) : id_(id) {}

    std::optional<int> exit_status() override {
        int status = 0;
        if (waitpid(id_, &status, WNOHANG) == 0) return std::nullopt;
        return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }

    void kill() override { ::kill(id_, SIGKILL); }

private:
    pid_t id_;
};

}  // namespace

Result<std::unique_ptr<Child>> spawn(const Launch& launch) {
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
    // It is not to inherit the signals that this thread holds back.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    pid_t id = 0;
    const int error = posix_spawnp(&id, pointers[0], &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error == ENOENT && !launch.program.has_parent_path() && exists(launch.program, ignored)) {
        return fail(cannot_start(launch, "it is not on the PATH; for the file here, write ./" + words[0]));
    }
    if (error != 0) return fail(cannot_start(launch, std::generic_category().message(error)));
    return std::make_unique<PosixChild>(id);
}

}  // namespace vergence::detail
