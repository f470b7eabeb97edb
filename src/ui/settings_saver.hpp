#pragma once

#include <filesystem>
#include <future>
#include <string>

#include <vergence/settings.hpp>
#include <vergence/time.hpp>

namespace vergence::detail {

/// Saves settings once they have come to rest, on another thread so that no frame waits for the disk, and again when it
/// is destroyed. A failure is a warning in the log. With no file it does nothing.
class SettingsSaver {
public:
    SettingsSaver(std::filesystem::path file, const Settings& loaded);
    SettingsSaver(const SettingsSaver&) = delete;
    SettingsSaver& operator=(const SettingsSaver&) = delete;
    ~SettingsSaver();

    /// Once a frame.
    void watch(const Settings& settings, Seconds elapsed);

    /// Why the last save failed. Empty if it did not.
    const std::string& failure() const { return failure_; }

private:
    std::filesystem::path file_;
    Settings latest_;
    Settings sent_;  ///< What the last write was given.
    std::string failure_;
    Seconds at_rest_{};
    std::future<Result<>> writing_;
};

}  // namespace vergence::detail
