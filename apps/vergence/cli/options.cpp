#include "cli/options.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <functional>
#include <map>

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>
#include <glm/trigonometric.hpp>

#include <vergence/headset.hpp>
#include <vergence/utf8.hpp>
#include <vergence/version.hpp>

#include "cli/overwrite_check.hpp"
#include "cli/setup.hpp"
#include "demo/tour.hpp"

namespace cli {
namespace {

using vergence::RuntimeKind;

/// Every option's value comes in as text, so that one wording serves for all that is wrong with it.
struct BadValue {
    std::string expected;
};

void add(CLI::App& verb, const std::string& name, const std::string& value, const std::string& help,
         const std::function<void(const std::string&)>& read) {
    const auto read_or_explain = [=](const std::string& text) {
        try {
            if (text.empty()) throw BadValue{value};
            read(text);
        } catch (const BadValue& bad) {
            throw CLI::ValidationError(fmt::format("{}: \"{}\" is not {}", name, text, bad.expected));
        }
    };
    verb.add_option_function<std::string>(name, read_or_explain, help)->type_name(value);
}

void add_file(CLI::App& verb, const std::string& name, const std::string& help, std::filesystem::path& file) {
    add(verb, name, "FILE", help, [&file](const std::string& text) { file = vergence::utf8_path(text); });
}

template <class T>
std::optional<T> to_number(std::string text, T min, T max) {
    CLI::detail::trim(text);
    if (text.starts_with('+')) text.erase(0, 1);
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool good = error == std::errc() && end == text.data() + text.size() && value >= min && value <= max;
    return good ? std::optional(value) : std::nullopt;
}

template <class T>
T number(const std::string& text, T min, T max) {
    if (const auto value = to_number(text, min, max)) return *value;
    throw BadValue{fmt::format("a {}number from {} to {}", std::is_integral_v<T> ? "whole " : "", min, max)};
}

template <class T>
T choice(const std::string& text, const std::vector<std::pair<std::string, T>>& choices) {
    std::vector<std::string> names;
    for (const auto& [name, value] : choices) {
        if (name == CLI::detail::to_lower(text)) return value;
        names.push_back(name);
    }
    throw BadValue{fmt::format("one of {}", fmt::join(names, ", "))};
}

vergence::Extent eye_size(const std::string& text) {
    constexpr std::uint32_t longest = vergence::max_image_side / 2;
    const std::size_t cross = text.find_first_of("xX");
    const auto width = to_number(text.substr(0, cross), 1U, longest);
    const auto height = cross == std::string::npos ? std::nullopt : to_number(text.substr(cross + 1), 1U, longest);
    if (!width || !height) throw BadValue{fmt::format("WIDTHxHEIGHT, each from 1 to {}", longest)};
    return {*width, *height};
}

Start start(const std::string& text) {
    std::vector<double> numbers;
    for (const std::string& part : CLI::detail::split(text, ','))
        numbers.push_back(to_number(part, -1e9, 1e9).value_or(NAN));
    if (numbers.size() == 3) numbers.push_back(0.0);
    if (numbers.size() != 4 || std::ranges::any_of(numbers, [](double value) { return std::isnan(value); })) {
        throw BadValue{"X,Y,Z or X,Y,Z,YAW, with a point for decimals"};
    }
    return {{numbers[0], numbers[1], numbers[2]}, glm::radians(static_cast<float>(numbers[3]))};
}

void add_runtime_options(CLI::App& verb, Options& options) {
    add(verb, "--runtime", "NAME", "auto (the default), openxr, openvr or sim", [&](const std::string& text) {
        options.runtime = choice<RuntimeKind>(text, {{"auto", RuntimeKind::automatic},
                                                     {"openxr", RuntimeKind::openxr},
                                                     {"openvr", RuntimeKind::openvr},
                                                     {"sim", RuntimeKind::simulator}});
    });
    add(verb, "--headset", "NAME|FILE",
        fmt::format("Simulates this headset: a JSON file, or\n{}", fmt::join(vergence::built_in_headset_names(), ", ")),
        [&](const std::string& text) { options.headset = text; });
    add(verb, "--eye-size", "WxH", "Another eye size for the simulator's headset",
        [&](const std::string& text) { options.eye_size = eye_size(text); });
}

void add_loop_options(CLI::App& verb, Options& options) {
    add_file(verb, "--script", "Plays a script or a recording in the simulator", options.script);
    add_file(verb, "--record", "Records the headset and the controllers, from any runtime", options.record);
    add(verb, "--frames", "N", "Stops after this many frames",
        [&](const std::string& text) { options.frames = number<std::uint64_t>(text, 1, 1'000'000'000'000); });
    verb.add_flag("--headless", options.headless, "No window; the simulator's clock steps, so a run repeats exactly");
}

void add_bindings_option(CLI::App& verb, Options& options) {
    add_file(verb, "--bindings", "Aliases and thresholds; it is loaded again whenever it is saved", options.bindings);
}

void add_output_options(CLI::App& verb, Options& options) {
    add_file(verb, "--settings", "Keeps the menu's settings there, headless too", options.settings);
    add_file(verb, "--screenshot", "Writes the last frame as the simulator composed it, to a .png file",
             options.screenshot);
    add_file(verb, "--events", "Writes events as JSON Lines", options.events);
}

void add_picture_options(CLI::App& verb, Options& options) {
    using vergence::FrustumMode;
    using vergence::MirrorEyes;
    add(verb, "--start", "X,Y,Z[,YAW]", "Stands there, in the scene as authored; degrees, positive to the left",
        [&](const std::string& text) { options.start = start(text); });
    add(verb, "--units", "UNIT", "What one unit of the scenes is: m (the default), cm, mm, in or ft",
        [&](const std::string& text) {
            std::vector<std::pair<std::string, std::size_t>> choices;
            choices.reserve(units.size());
            for (const Unit& unit : units) choices.emplace_back(unit.symbol, choices.size());
            options.unit = choice(text, choices);
        });
    add(verb, "--scale", "PERCENT", "Resolution scale, 50 to 200", [&](const std::string& text) {
        options.scale_percent = number(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)), 50.0F, 200.0F);
    });
    add(verb, "--msaa", "N", "Samples a pixel; 4 by default", [&](const std::string& text) {
        options.msaa = to_number(text, 1U, 64U).value_or(0);
        if (!std::has_single_bit(options.msaa)) throw BadValue{"one of 1, 2, 4, 8, 16, 32, 64"};
    });
    add(verb, "--frustum", "MODE", "device (the default) or symmetric", [&](const std::string& text) {
        options.framing.mode =
            choice<FrustumMode>(text, {{"device", FrustumMode::device}, {"symmetric", FrustumMode::symmetric}});
    });
    add(verb, "--margin", "PERCENT", "Widens a symmetric frustum's angles",
        [&](const std::string& text) { options.framing.margin = number(text, 0.0F, 100.0F) / 100; });
    add(verb, "--mirror", "EYES", "What the desktop shows of a real headset: left (the default), right, both or none",
        [&](const std::string& text) {
            options.mirror = choice<std::optional<MirrorEyes>>(
                text,
                {{"left", MirrorEyes::left}, {"right", MirrorEyes::right}, {"both", MirrorEyes::both}, {"none", {}}});
        });
    verb.add_flag("--adaptive", options.adaptive, "Draws fewer pixels while the GPU is too slow");
    verb.add_flag("--foveated", options.foveated, "Draws only the middle of the view at full resolution");
    verb.add_flag("--no-mask", options.no_mask, "No hidden-area mask");
    verb.add_flag("--wireframe", options.wireframe, "Starts in wireframe");
    add_file(verb, "--stats", "Writes the frame count and the last frame's figures as JSON", options.stats);
}

void add_tour_options(CLI::App& verb, Options& options) {
    CLI::Option* tour = verb.add_flag("--tour", options.tour, "Plays a tour of the demo in the simulator, headless");
    for (const char* other : {"SCENE", "--script", "--start"}) tour->excludes(other);
    const std::string stops = fmt::format("one of {}", fmt::join(viewer::tour::stops(), ", "));
    add(verb, "--until", "STOP", "Ends the tour early, at " + stops, [&options, stops](const std::string& text) {
        const auto frame = viewer::tour::frame_of(text);
        if (!frame) throw BadValue{stops};
        options.frames = *frame + 1;
    });
    verb.get_option("--until")->needs(tour)->excludes("--frames");
}

/// For `run`, takes what follows `--` as it is. Gives the number of words that are left.
int take_program(int argc, const char* const* argv, vergence::Launch& program) {
    const std::vector<std::string> words(argv, argv + argc);
    const auto dashes = std::ranges::find(words, "--");
    if (argc < 2 || words[1] != "run" || dashes == words.end()) return argc;
    if (dashes + 1 != words.end()) program = {vergence::utf8_path(dashes[1]), {dashes + 2, words.end()}};
    return static_cast<int>(dashes - words.begin());
}

/// Settles the runtime, and refuses options that contradict each other.
void reconcile(Options& options) {
    const bool needs_simulator =
        options.tour || !options.script.empty() || !options.headset.empty() || !options.screenshot.empty();
    if (options.runtime == RuntimeKind::automatic) {
        if (needs_simulator) options.runtime = RuntimeKind::simulator;
        const auto resolved = vergence::resolve(options.runtime);
        if (!resolved) throw CLI::ValidationError(resolved.error().message);
        if (*resolved == RuntimeKind::simulator) options.runtime = *resolved;
    } else if (options.runtime != RuntimeKind::simulator && (needs_simulator || options.eye_size)) {
        throw CLI::ValidationError(
            fmt::format("{} for the simulator, not for --runtime {}",
                        options.tour ? "--tour is" : "--script, --headset, --eye-size and --screenshot are",
                        name(options.runtime)));
    }
    if (options.tour && !options.frames) options.frames = viewer::tour::frame_of("end").value_or(0) + 1;
    options.headless |=
        options.tour || options.verb == Verb::info || (options.verb == Verb::input && !options.script.empty());
    if (options.framing.margin > 0 && !options.framing.has_margin()) {
        throw CLI::ValidationError("--margin needs --frustum symmetric");
    }
}

}  // namespace

std::variant<Options, Status> parse_options(int argc, const char* const* argv) {
    Options options;
    CLI::App app("Shows scenes in VR, prints what controllers do, and tells what a VR runtime has.", "vergence");
    app.set_version_flag("--version", "vergence " VERGENCE_VERSION_STRING);
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false);  // A path may begin with a slash there too.

    CLI::App& info = *app.add_subcommand("info", "Tells of the runtime and the headset, or why there is none");
    info.add_flag("--json", options.json, "As one JSON object");
    add_runtime_options(info, options);

    CLI::App& input = *app.add_subcommand("input", "Prints controller events as they happen");
    input.add_flag("--json", options.json, "As JSON Lines");
    add_runtime_options(input, options);
    add_loop_options(input, options);
    add_bindings_option(input, options);

    CLI::App& check = *app.add_subcommand("check", "Tries every feature on this runtime and GPU, and reports");
    check.add_flag("--json", options.json, "As one JSON object");
    check.add_flag("--headless", options.headless, "No window, and no questions to the wearer");
    check.add_flag("--eye-gaze", options.eye_gaze, "Tries eye tracking without asking first");
    add_runtime_options(check, options);
    add_file(check, "--script", "Plays a script or a recording in the simulator", options.script);

    CLI::App& run = *app.add_subcommand("run", "Runs any Vergence program with the simulator, a script or a recording");
    run.footer("Put the program last: vergence run [OPTIONS] -- PROGRAM [ARG...]");
    add_runtime_options(run, options);
    add_loop_options(run, options);
    add_output_options(run, options);

    std::vector<std::string> scenes;
    CLI::App& view = *app.add_subcommand("view", "Shows glTF scenes in VR, or the built-in demo");
    view.add_option("SCENE", scenes, ".gltf or .glb files; either hand's first button goes to the next")->type_name("");
    add_runtime_options(view, options);
    add_loop_options(view, options);
    add_bindings_option(view, options);
    add_output_options(view, options);
    add_picture_options(view, options);
    add_tour_options(view, options);

    try {
        app.parse(take_program(argc, argv, options.program), argv);
        if (run.parsed() && options.program.program.empty()) throw CLI::ValidationError("name the program after --");
        if (run.parsed()) options.verb = Verb::run;
        if (app.get_subcommands().empty())
            throw CLI::ValidationError("say what to do: info, input, check, run or view");
        if (input.parsed()) options.verb = Verb::input;
        if (check.parsed()) options.verb = Verb::check;
        if (view.parsed()) options.verb = Verb::view;
        for (const std::string& scene : scenes) options.scenes.push_back(vergence::utf8_path(scene));
        reconcile(options);
        if (const auto safe = check_overwrites(options); !safe) throw CLI::ValidationError(safe.error().message);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return Status::done;
    } catch (const CLI::Error& error) {
        const bool lacks_dashes = run.parsed() && !run.remaining().empty() && options.program.program.empty();
        tell(fmt::format("{}; {}", error.what(), lacks_dashes ? "put -- before the program" : "see --help"));
        return Status::bad_usage;
    }
    return options;
}

}  // namespace cli
