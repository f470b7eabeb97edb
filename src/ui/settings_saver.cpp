#include "ui/settings_saver.hpp"

#include <utility>

#include <vergence/log.hpp>

namespace vergence::detail {
namespace {

constexpr Seconds rest_before_saving{0.5F};

bool warn_of(const Result<>& saved) {
    if (!saved) log(LogLevel::warning, saved.error().message);
    return !saved;
}

}  // namespace

SettingsSaver::SettingsSaver(std::filesystem::path file, const Settings& loaded)
    : file_(std::move(file)), latest_(loaded), sent_(loaded) {}

SettingsSaver::~SettingsSaver() {
    if (writing_.valid()) finish_writing();
    if (failed_ || latest_ != sent_) warn_of(save_settings(file_, latest_));
}

void SettingsSaver::watch(const Settings& settings, Seconds elapsed) {
    if (file_.empty()) return;
    at_rest_ = std::exchange(latest_, settings) == settings ? at_rest_ + elapsed : Seconds::zero();
    if (writing_.valid() && writing_.wait_for(Duration::zero()) == std::future_status::ready) finish_writing();
    if (writing_.valid() || latest_ == sent_ || at_rest_ < rest_before_saving) return;
    sent_ = latest_;
    writing_ = std::async(std::launch::async, save_settings, file_, sent_);
}

void SettingsSaver::finish_writing() { failed_ = warn_of(writing_.get()); }

}  // namespace vergence::detail
