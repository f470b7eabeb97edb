#pragma once

#include <array>
#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <vergence/alias.hpp>
#include <vergence/device.hpp>
#include <vergence/error.hpp>
#include <vergence/profile.hpp>
#include <vergence/tuning.hpp>

namespace vergence::detail {

using AliasSources = std::array<std::optional<AliasSource>, max_aliases>;

/// The aliases and thresholds of one make of controller in one hand.
struct Mapping {
    AliasSources sources;
    Tuning tuning;
};

/// A part of a bindings file: changes to the mapping, and to whom they apply.
struct BindingRule {
    const Profile* profile = nullptr;  ///< Null for all.
    std::optional<Hand> hand;
    std::vector<std::function<void(Mapping&)>> changes;
};

/// The program's own mapping, with a file's rules laid over it in order.
class Bindings {
public:
    Bindings();

    Mapping resolve(const Profile* profile, Role role) const { return resolve(base_, rules_, profile, hand_of(role)); }

    /// Goes up whenever `resolve` may give something new.
    std::uint64_t revision() const { return revision_; }

    Result<Alias> alias(std::string_view name) { return find_or_add(names_, name); }
    std::string_view name(Alias alias) const;

    Result<> bind(Alias alias, std::optional<AliasSource> source);
    Result<> set_tuning(const Tuning& tuning);
    Result<> load(const std::filesystem::path& file);

    using Names = std::deque<std::string>;
    static Result<Alias> find_or_add(Names& names, std::string_view name);
    static Result<> check(const AliasSource& source);

private:
    using Rules = std::vector<BindingRule>;
    static Mapping resolve(Mapping mapping, const Rules& rules, const Profile* profile, std::optional<Hand> hand);
    static Result<> check(const Mapping& base, const Rules& rules);

    Names names_;
    Mapping base_;
    Rules rules_;
    std::uint64_t revision_ = 1;
};

}  // namespace vergence::detail
