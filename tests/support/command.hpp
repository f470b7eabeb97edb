#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace test {

using Arguments = std::vector<std::string>;

struct Outcome {
    int status = 0;  ///< 128 and the signal's number if it was killed.
    std::string out;
    std::string err;
};

/// A program that runs beside the test. What the validation layers say in it fails the test.
class Process {
public:
    /// The first argument is the program.
    explicit Process(Arguments arguments);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    std::string out() const { return read_file(folder_ / "out"); }
    std::string err() const { return read_file(folder_ / "err"); }
    Outcome wait();

    /// On Windows, SIGINT is Ctrl-Break and any other ends it.
    void send(int signal) const;
    Outcome stop(int signal);

private:
    int wait_for_status();

    TempFolder folder_;
    int id_ = 0;  ///< A process id, or a Windows handle, which fits.
};

/// The command line that runs the `vergence` command.
Arguments command(Arguments arguments);
Outcome run(Arguments arguments);

/// The example `built` here, unless `VERGENCE_EXAMPLES` names a folder with those of the last release.
std::string example(const std::string& name, const std::string& built);

/// Asks again until the answer is yes; false if a minute passes first.
bool eventually(const std::function<bool()>& condition);

}  // namespace test
