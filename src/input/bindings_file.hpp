#pragma once

#include "base/json.hpp"
#include "input/bindings.hpp"

namespace vergence::detail {

/// Adds the aliases that the file names to `names`.
Result<std::vector<BindingRule>> read_bindings(const std::filesystem::path& file, Bindings::Names& names);

/// By name, as scripts have them too.
Control read_control(const json::Field& field);
const Profile& read_profile(const json::Field& field);

}  // namespace vergence::detail
