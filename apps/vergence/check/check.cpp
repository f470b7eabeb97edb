#include "check/check.hpp"

#include <atomic>

#include <fmt/core.h>

#include <vergence/version.hpp>

#include "check/checks.hpp"
#include "cli/output.hpp"
#include "cli/watchdog.hpp"
#include "platform/process.hpp"

namespace check {
namespace {

using namespace vergence;
using cli::must;

/// Puts the library's log into the report while it lives.
class LogCapture {
public:
    explicit LogCapture(Report& report) {
        set_log_sink([this, &report](LogLevel, std::string_view message) {
            report.add_message(message);
            if (echoes) cli::tell(report.scrub(message));
        });
    }
    LogCapture(const LogCapture&) = delete;
    LogCapture& operator=(const LogCapture&) = delete;
    ~LogCapture() { set_log_sink({}); }

    /// To standard error, so that a wait for the runtime is explained while it lasts.
    std::atomic<bool> echoes = true;
};

void describe_gpu(Report& report, const vulkan::Device& device) {
    VkPhysicalDeviceProperties gpu{};
    vkGetPhysicalDeviceProperties(device.handles().gpu, &gpu);
    report.describe("gpu", gpu.deviceName);
    report.describe("driver", fmt::format("{:#x}, Vulkan {}.{}", gpu.driverVersion,
                                          VK_API_VERSION_MAJOR(gpu.apiVersion), VK_API_VERSION_MINOR(gpu.apiVersion)));
}

void describe_runtime(Report& report, const RuntimeInfo& info) {
    report.add_serial(info.serial.value_or(""));
    report.describe("runtime", fmt::format("{} {}", info.name, info.version));
    report.describe("api",
                    fmt::format("{}{}{}", name(info.kind), info.api_version.empty() ? "" : " ", info.api_version));
    report.describe("headset", info.model.value_or(""));
}

/// Runs the checks in order, and notes what each finds.
class Checklist {
public:
    Checklist(const cli::Options& options, Report& report, Trial& trial, bool has_eye_tracker)
        : options_(options), report_(report), trial_(trial), wearer_(trial), has_eye_tracker_(has_eye_tracker) {}

    void run() {
        add("tracking", tracking);
        add("frames", frames);
        check_pictures();
        check_input();
        add("recording", recording);
        add("presence", presence);
        add("refresh rates", refresh_rates);
        ask_questions();
        add("eye gaze", [this](Trial&) { return eye_gaze_if_allowed(); });
    }

private:
    void add(const char* name, const std::function<Finding(Trial&)>& check) {
        try {
            report_.add(name, check(trial_));
        } catch (const Ended&) {
            report_.add(name, skipped("the run ended here"));
            throw;
        } catch (const std::exception& error) {
            report_.add(name, failed(error.what()));
        }
        trial_.reset();
    }

    void check_pictures() {
        const auto add_target = [this](const char* name, const StereoOptions& options) {
            add(name, [&](Trial& trial) { return target(trial, options); });
        };
        add_target("target per eye", {});
        add_target("target array", {.layout = TargetLayout::array});
        add_target("target half float", {.format = ColorFormat::half_float});
        add_target("target encoded", {.encoding = ColorEncoding::encoded});
        add_target("target multisampled", {.samples = 4});
        add_target("target with stencil", {.stencil = true});
        add_target("target symmetric", {.framing = {FrustumMode::symmetric}});
        add_target("target scaled", {.depth = DepthTarget::none, .resolution_scale = 0.5F});
        add("depth", depth);
        add("mask", mask);
        add("refresh views", refresh_views);
        add("overlay flat", [](Trial& trial) { return overlay(trial, false); });
        add("overlay curved", [](Trial& trial) { return overlay(trial, true); });
        add("fade", fade);
        add("transition", transition);
        add("passthrough", passthrough);
    }

    void check_input() {
        add("controllers", controllers);
        add("haptics", haptics);
        add("joints", joints);
        add("palm", palm);
        add("grip force", grip_force);
        add("sampling", sampling);
    }

    void ask_questions() {
        const auto ask = [this](const char* name, Finding (*question)(Trial&, Wearer&)) {
            add(name, [&](Trial& trial) { return options_.headless ? skipped("headless") : question(trial, wearer_); });
        };
        ask("seen upright", ask_upright);
        ask("seen by each eye", ask_eyes);
        ask("seen in colour", ask_colors);
        ask("seen steady", ask_steady);
        ask("seen curved", ask_curved);
        ask("seen fading", ask_fade);
        ask("seen passthrough", ask_passthrough);
        ask("seen following", ask_hands);
        ask("felt vibrating", ask_vibration);
    }

    Finding eye_gaze_if_allowed() {
        if (!has_eye_tracker_) return not_offered();
        constexpr const char* request = "May eye tracking be tried? Where you look is neither kept nor reported.";
        const bool is_allowed = options_.eye_gaze || (!options_.headless && wearer_.ask(request) == Answer::yes);
        return is_allowed ? eye_gaze(trial_) : skipped("it is private; --eye-gaze allows it");
    }

    const cli::Options& options_;
    Report& report_;
    Trial& trial_;
    Wearer wearer_;
    bool has_eye_tracker_;  ///< A session that does not ask for the eyes may not know.
};

void run_checks(const cli::Options& options, Report& report) {
    LogCapture log(report);
    std::optional<Trial> trial;
    RuntimeInfo info;
    try {
        // One question to a silent runtime is wait enough.
        const bool is_real = options.runtime != RuntimeKind::simulator;
        if (is_real) describe_runtime(report, info = must(vergence::describe_runtime(options.runtime)));
        trial.emplace(options, report);
        describe_gpu(report, trial->device());
        log.echoes = false;
        const Finding connected = connection(*trial);
        if (!is_real) describe_runtime(report, info = trial->session().info());
        report.add("connection", connected);
        if (connected.verdict != Verdict::passed) return;
    } catch (const std::exception& error) {
        report.add("connection", failed(error.what()));
        return;
    }
    try {
        Checklist(options, report, *trial, info.capabilities.eye_gaze).run();
    } catch (const Ended& end) {
        report.add("ending", failed(end.what()));
    }
}

}  // namespace

cli::Status check(const cli::Options& options) {
    Report report;
    report.describe("vergence", VERGENCE_VERSION_STRING);
    std::atomic<bool> has_returned = false;
    cli::Watchdog watchdog(options);
    cli::Watchdog::Finisher finisher(watchdog, [&] {
        if (!has_returned) report.add("ending", failed("it was stopped while the runtime did not answer"));
        must(cli::write_output(options.json ? report.as_json() : report.as_text()));
        return report.has_failure() ? cli::Status::failed : cli::Status::done;
    });
    cli::catch_stop_requests();
    run_checks(options, report);
    has_returned = true;
    return finisher.finish();
}

}  // namespace check
