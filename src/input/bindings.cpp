#include "input/bindings.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text_file.hpp"
#include "base/try.hpp"
#include "input/bindings_file.hpp"

namespace vergence::detail {
namespace {

constexpr std::size_t longest_name = 64;

/// Every stage must be able both to begin and to end.
bool is_ordered(float off, float on) { return off > 0.0F && off <= on && on <= 1.0F; }

bool is_share(float value) { return value >= 0.0F && value < 1.0F; }

/// What is wrong with them, or nothing.
std::string fault_of(const Thresholds& limits) {
    for (const auto& [stage, off, on] : {std::tuple{"touch", limits.touch_off, limits.touch_on},
                                         {"press", limits.press_off, limits.press_on},
                                         {"click", limits.click_off, limits.click_on}}) {
        if (is_ordered(off, on)) continue;
        return fmt::format("{0}_off ({1}) must be above 0 and at most {0}_on ({2}), which is at most 1", stage, off,
                           on);
    }
    return is_share(limits.rest) && is_share(limits.hairline) ? "" : "rest and hairline must be at least 0 and below 1";
}

std::string fault_of(const Tuning& tuning) {
    if (const std::string fault = fault_of(tuning.trigger); !fault.empty()) return "the trigger's " + fault;
    if (const std::string fault = fault_of(tuning.grip); !fault.empty()) return "the grip's " + fault;
    if (!is_ordered(tuning.dpad_stick_off, tuning.dpad_stick_on))
        return "dpad_stick_off must be above 0 and at most dpad_stick_on";
    if (!is_share(tuning.dead_zone) || !is_share(tuning.dpad_trackpad))
        return "dead_zone and dpad_trackpad must be at least 0 and below 1";
    if (!is_share(tuning.grip_force_on)) return "grip_force_on must be at least 0 and below 1";
    return tuning.fidelity >= 0 && tuning.fidelity <= 6 ? "" : "fidelity must be 0 to 6";
}

}  // namespace

Bindings::Bindings() : names_{"pointer", "pointer_set", "grab", "use", "ui_click", "menu"} {
    using enum Control;
    base_.sources = {AliasSource{pad},     AliasSource{pad},     AliasSource{grip},
                     AliasSource{trigger}, AliasSource{trigger}, AliasSource{button_two}};
}

Mapping Bindings::resolve(Mapping mapping, const Rules& rules, const Profile* profile, std::optional<Hand> hand) {
    for (const BindingRule& rule : rules) {
        if ((rule.profile != nullptr && rule.profile != profile) || (rule.hand && rule.hand != hand)) continue;
        for (const auto& change : rule.changes) change(mapping);
    }
    if (auto& select = mapping.sources[static_cast<std::size_t>(Alias::pointer_set)]) select->at_end = true;
    return mapping;
}

Result<Alias> Bindings::find_or_add(Names& names, std::string_view name) {
    const std::string lower = lower_case(name);
    const auto index = static_cast<std::size_t>(std::ranges::find(names, lower) - names.begin());
    if (index == names.size()) {
        if (name.empty() || name.size() > longest_name) {
            return fail(ErrorCode::invalid_argument, fmt::format("an alias's name has 1 to {} bytes", longest_name));
        }
        if (index == max_aliases)
            return fail(ErrorCode::invalid_argument, fmt::format("there are at most {} aliases", max_aliases));
        names.push_back(lower);
    }
    return static_cast<Alias>(index);
}

std::string_view Bindings::name(Alias alias) const {
    const auto index = static_cast<std::size_t>(alias);
    return index < names_.size() ? names_[index] : std::string_view();
}

Result<> Bindings::check(const AliasSource& source) {
    const bool exists = source.stage == Stage::press || contains(analog_controls, source.control) ||
                        (source.stage == Stage::touch && !contains(dpad_controls, source.control));
    if (exists) return {};
    return fail(ErrorCode::invalid_argument,
                fmt::format("{} has no {} stage", vergence::name(source.control), vergence::name(source.stage)));
}

Result<> Bindings::check(const Mapping& base, const Rules& rules) {
    std::vector<const Profile*> named{nullptr};
    for (const BindingRule& rule : rules) {
        if (std::ranges::count(named, rule.profile) == 0) named.push_back(rule.profile);
    }
    for (const Profile* profile : named) {
        for (const std::optional<Hand> hand : {std::optional<Hand>(), {Hand::left}, {Hand::right}}) {
            std::string fault = fault_of(resolve(base, rules, profile, hand).tuning);
            if (fault.empty()) continue;
            if (profile != nullptr) fault += fmt::format(", on {}", profile->path);
            if (hand) fault += fmt::format(", in the {} hand", vergence::name(*hand));
            return fail(ErrorCode::invalid_argument, fault);
        }
    }
    return {};
}

Result<> Bindings::bind(Alias alias, std::optional<AliasSource> source) {
    if (name(alias).empty())
        return fail(ErrorCode::invalid_argument, "there is no such alias; get one from Input::alias");
    if (source) VERGENCE_TRY(check(*source));
    base_.sources[static_cast<std::size_t>(alias)] = source;
    ++revision_;
    return {};
}

Result<> Bindings::set_tuning(const Tuning& tuning) {
    VERGENCE_TRY(check({base_.sources, tuning}, {}));
    VERGENCE_TRY(check({base_.sources, tuning}, rules_));
    base_.tuning = tuning;
    ++revision_;
    return {};
}

Result<> Bindings::load(const std::filesystem::path& file) {
    Names names = names_;
    auto rules = read_bindings(file, names);
    if (!rules) return fail(rules.error());
    if (const auto checked = check(base_, *rules); !checked) return fail(file_error(file, 0, checked.error().message));

    while (names_.size() < names.size()) names_.push_back(names[names_.size()]);
    rules_ = std::move(*rules);
    ++revision_;
    return {};
}

}  // namespace vergence::detail
