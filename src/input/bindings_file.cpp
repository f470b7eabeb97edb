#include "input/bindings_file.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text_file.hpp"

namespace vergence::detail {
namespace {

using json::Field;

constexpr std::uint64_t format_version = 1;

constexpr std::array<std::pair<std::string_view, float Thresholds::*>, 8> stage_keys{{
    {"rest", &Thresholds::rest},
    {"touch_on", &Thresholds::touch_on},
    {"touch_off", &Thresholds::touch_off},
    {"hairline", &Thresholds::hairline},
    {"press_on", &Thresholds::press_on},
    {"press_off", &Thresholds::press_off},
    {"click_on", &Thresholds::click_on},
    {"click_off", &Thresholds::click_off},
}};

constexpr std::array<std::pair<std::string_view, float Tuning::*>, 5> tuning_keys{{
    {"grip_force_on", &Tuning::grip_force_on},
    {"dead_zone", &Tuning::dead_zone},
    {"dpad_trackpad", &Tuning::dpad_trackpad},
    {"dpad_stick_on", &Tuning::dpad_stick_on},
    {"dpad_stick_off", &Tuning::dpad_stick_off},
}};

std::optional<AliasSource> read_source(const Field& field) {
    if (field.is_null()) return std::nullopt;
    if (field.is_text()) return AliasSource{read_control(field)};
    field.allow_only({"control", "stage", "at_end"});
    AliasSource source{read_control(field["control"])};
    if (field.has("stage")) source.stage = json::enumerator<Stage>(field["stage"], stage_count, "stage");
    if (field.has("at_end")) source.at_end = field["at_end"].boolean();
    if (const auto checked = Bindings::check(source); !checked) field.refuse(checked.error().message);
    return source;
}

void read_aliases(const Field& field, Bindings::Names& names, BindingRule& rule) {
    field.each([&](std::string_view key, const Field& value) {
        const auto alias = Bindings::find_or_add(names, key);
        if (!alias) value.refuse(alias.error().message);
        if (*alias == Alias::pointer_set && !value.is_null() && !value.is_text() && value.has("at_end") &&
            !value["at_end"].boolean())
            value.refuse("pointer_set always fires at the end");
        rule.changes.emplace_back([index = static_cast<std::size_t>(*alias),
                                   source = read_source(value)](Mapping& mapping) { mapping.sources[index] = source; });
        return true;
    });
}

bool read_stage_key(std::string_view key, const Field& value, Thresholds Tuning::* control, BindingRule& rule) {
    const auto set = [&](auto member, auto to) {
        rule.changes.emplace_back([=](Mapping& mapping) { mapping.tuning.*control.*member = to; });
        return true;
    };
    if (key == "zero_when_untouched") return set(&Thresholds::zero_when_untouched, value.boolean());
    const auto known = std::ranges::find(stage_keys, key, &decltype(stage_keys)::value_type::first);
    return known != stage_keys.end() && set(known->second, value.real(0.0F, 1.0F));
}

void read_thresholds(const Field& field, BindingRule& rule) {
    const auto set = [&](auto member, auto to) {
        rule.changes.emplace_back([=](Mapping& mapping) { mapping.tuning.*member = to; });
        return true;
    };
    field.each([&](std::string_view key, const Field& value) {
        if (key == "trigger" || key == "grip") return true;
        if (key == "fidelity") return set(&Tuning::fidelity, static_cast<int>(value.whole(0, 6)));
        const auto known = std::ranges::find(tuning_keys, key, &decltype(tuning_keys)::value_type::first);
        if (known != tuning_keys.end()) return set(known->second, value.real(0.0F, 1.0F));
        return read_stage_key(key, value, &Tuning::trigger, rule) && read_stage_key(key, value, &Tuning::grip, rule);
    });

    // What is said of one control comes after what is said of both.
    for (const auto& control : {std::pair{"trigger", &Tuning::trigger}, {"grip", &Tuning::grip}}) {
        if (!field.has(control.first)) continue;
        field[control.first].each(
            [&](std::string_view key, const Field& value) { return read_stage_key(key, value, control.second, rule); });
    }
}

BindingRule read_rule(const Field& field, Bindings::Names& names) {
    BindingRule rule;
    if (field.has("profile")) rule.profile = &read_profile(field["profile"]);
    if (field.has("hand")) rule.hand = json::enumerator<Hand>(field["hand"], both_hands.size(), "hand");
    if (field.has("aliases")) read_aliases(field["aliases"], names, rule);
    if (field.has("thresholds")) read_thresholds(field["thresholds"], rule);
    return rule;
}

}  // namespace

Control read_control(const Field& field) { return json::enumerator<Control>(field, control_count, "control"); }

const Profile& read_profile(const Field& field) {
    const Profile* profile = find_profile(field.name());
    if (profile == nullptr) {
        field.refuse(fmt::format("unknown profile {}; name one as in \"valve/index_controller\"",
                                 json::quoted(shortened(field.text()))));
    }
    return *profile;
}

Result<std::vector<BindingRule>> read_bindings(const std::filesystem::path& file, Bindings::Names& names) {
    std::vector<BindingRule> rules;
    const auto read = [&](const Field& root) {
        root.expect_version(format_version);
        root.allow_only({"version", "aliases", "thresholds", "overrides"});
        rules.push_back(read_rule(root, names));
        if (!root.has("overrides")) return;
        const Field overrides = root["overrides"];
        for (std::size_t i = 0; i < overrides.size(); ++i) {
            overrides[i].allow_only({"profile", "hand", "aliases", "thresholds"});
            rules.push_back(read_rule(overrides[i], names));
        }
    };
    return json::read_file(file, read).map([&] { return std::move(rules); });
}

}  // namespace vergence::detail
