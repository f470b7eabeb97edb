#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

/// All that the command asks of the system itself.
namespace cli {

/// Call it first. A standard stream that is closed gets the null device, or the next file or socket to be opened would
/// take its place. A closed pipe or a file size limit then fails the write, instead of ending the process.
void guard_standard_streams();

/// From now on Ctrl-C, a request to terminate and a closed terminal only set `stop_requested`. A second Ctrl-C or
/// request ends the process at once.
void catch_stop_requests();

/// Any thread may ask.
bool stop_requested();

/// From now on the second request only sets `stop_insisted`, and it is the third that ends the process.
void heed_insisting();
bool stop_insisted();

bool output_is_terminal();

/// The next byte of standard input, if one is there now.
std::optional<char> read_typed();

/// What would tell who runs the command, and where. Any may be empty.
struct Identity {
    std::vector<std::string> users;
    std::vector<std::string> homes;
    std::string host;
};

Identity identity();

/// Whether two names in one folder would be the same file.
bool are_the_same_name(const std::filesystem::path& first, const std::filesystem::path& second);

/// Changes whenever the file is saved, within one second too.
std::int64_t save_stamp(const std::filesystem::path& file);

/// Unless the user has set it.
void set_default_variable(const char* name, const char* value);

}  // namespace cli
