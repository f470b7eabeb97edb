#include "ui/settings_saver.hpp"

#include <utility>

#include <vergence/log.hpp>

namespace vergence::detail {
namespace {

constexpr Seconds rest_before_saving{0.5F};

std::string failure_of(const Result<>& saved) { return saved ? std::string() : saved.error().message; }

void warn_of(const std::string& failure) {
    if (!failure.empty()) log(LogLevel::warning, "the settings were not saved: " + failure);
}

}  // namespace

SettingsSaver::SettingsSaver(std::filesystem::path file, const Settings& loaded)
    : file_(std::move(file)), latest_(loaded), sent_(loaded) {}

SettingsSaver::~SettingsSaver() {
    if (writing_.valid()) failure_ = failure_of(writing_.get());
    if (!failure_.empty() || latest_ != sent_) warn_of(failure_of(save_settings(file_, latest_)));
}

void SettingsSaver::watch(const Settings& settings, Seconds elapsed) {
    if (file_.empty()) return;
    at_rest_ = std::exchange(latest_, settings) == settings ? at_rest_ + elapsed : Seconds::zero();
    if (writing_.valid()) {
        if (writing_.wait_for(Duration::zero()) != std::future_status::ready) return;
        failure_ = failure_of(writing_.get());
        warn_of(failure_);
    } else if (latest_ != sent_ && at_rest_ >= rest_before_saving) {
        sent_ = latest_;
        writing_ = std::async(std::launch::async, save_settings, file_, sent_);
    }
}

}  // namespace vergence::detail
