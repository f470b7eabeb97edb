#include "support/command.hpp"

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace test {

Process::Process(Arguments arguments) {
    std::vector<char*> words;
    for (std::string& argument : arguments) words.push_back(argument.data());
    words.push_back(nullptr);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, folder_.write("out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, folder_.write("err", "").c_str(), O_WRONLY, 0);
    const int error = posix_spawnp(&id_, words[0], &files, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) throw std::runtime_error("cannot start " + arguments[0]);
}

Process::~Process() {
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
}

Outcome Process::wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    Outcome outcome{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(),
                    read_file(folder_ / "err")};

    // scripts/launch-test looks for the layers' words in what the test prints.
    std::cout << outcome.out.substr(0, 4000) << outcome.err.substr(0, 4000);
    return outcome;
}

void Process::send(int signal) const { kill(id_, signal); }

Outcome Process::stop(int signal) {
    send(signal);
    return wait();
}

Arguments command(Arguments arguments) {
    arguments.insert(arguments.begin(), VERGENCE_COMMAND);
    return arguments;
}

Outcome run(Arguments arguments) { return Process(command(std::move(arguments))).wait(); }

std::string example(const std::string& name, const std::string& built) {
    const char* folder = std::getenv("VERGENCE_EXAMPLES");
    return folder != nullptr ? folder + ("/example_" + name) : built;
}

bool eventually(const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 1min;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(20ms);
    }
    return true;
}

}  // namespace test
