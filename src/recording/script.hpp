#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "base/json.hpp"
#include "recording/line_reader.hpp"
#include "recording/simulated_state.hpp"

namespace vergence::detail {

/// A script or a recording, read a line at a time, so that its length costs no memory.
class Script {
public:
    static constexpr std::uint64_t format_version = 1;
    static constexpr std::uint64_t max_frame = 1'000'000'000;

    /// Reads it to the end once, to check it.
    static Result<Script> open(const std::filesystem::path& file);

    /// From the first line, where that names one.
    const std::optional<Headset>& headset() const { return headset_; }
    std::optional<float> refresh_hz() const { return refresh_hz_; }

    std::uint64_t last_frame() const { return last_frame_; }

    /// Applies the lines up to and including those of `frame`.
    Result<> play(std::uint64_t frame, SimulatedState& state);

private:
    explicit Script(LineReader lines) : lines_(std::move(lines)) {}

    Result<> parse_line();
    Result<> read_line(const json::Reader& reader) const;
    Result<> check();
    void read_header(const json::Field& line);

    LineReader lines_;
    json::Document line_;

    std::optional<Headset> headset_;
    std::optional<float> refresh_hz_;
    std::uint64_t last_frame_ = 0;
    std::uint64_t last_line_ = 0;               ///< Of those that were checked.
    std::optional<std::uint64_t> waiting_for_;  ///< The frame of `line_`, if that is still to be played.
};

}  // namespace vergence::detail
