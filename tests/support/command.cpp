#include "support/command.hpp"

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <thread>
#include <utility>

namespace test {

Outcome Process::wait() {
    const int status = wait_for_status();
    Outcome outcome{status, out(), err()};

    // scripts/launch-test looks for the layers' words in what the test prints.
    std::cout << outcome.out.substr(0, 4000) << outcome.err.substr(0, 4000);
    return outcome;
}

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
