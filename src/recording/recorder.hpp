#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <vergence/output_file.hpp>
#include <vergence/runtime_info.hpp>

#include "recording/simulated_state.hpp"
#include "runtime/snapshot.hpp"

namespace vergence::detail {

/// Writes any runtime's snapshots as a script, a line a frame. It keeps the state that a simulator playing the script
/// would be in, and writes only what differs from that. What is past a script's limits is held to them, so that one
/// wild frame cannot make the whole recording unplayable.
class Recorder {
public:
    static Result<Recorder> open(const std::filesystem::path& file);

    /// `masks` is null unless they have changed.
    Result<> write(const Snapshot& snapshot, const RuntimeInfo& info, const PerEye<std::vector<glm::vec2>>* masks);

    /// Replaces an earlier recording, or gives the first failure. Otherwise the destructor does, and only warns.
    [[nodiscard]] Result<> finish() { return file_.finish(); }

private:
    explicit Recorder(OutputFile file) : file_(std::move(file)) {}

    void add_header(const Snapshot& snapshot, const RuntimeInfo& info);
    void add_circumstances(const Snapshot& snapshot);
    void add_eyes(const PerEye<std::vector<glm::vec2>>* masks);
    void add_devices(const Snapshot& snapshot);
    void add_device(std::string_view key, const Device& device);

    OutputFile file_;
    std::string text_;
    std::uint64_t frame_ = 0;
    Time start_;
    SimulatedState played_;
};

}  // namespace vergence::detail
