#pragma once

#include <filesystem>
#include <memory>
#include <system_error>

#include <vergence/error.hpp>

namespace vergence::detail {

/// A new folder that only this user can enter. It goes, with all that is in it, along with the last copy of this.
Result<std::shared_ptr<const std::filesystem::path>> make_temporary_folder();

/// Each system's part of that.
std::filesystem::path make_private_folder(const std::filesystem::path& parent, std::error_code& error);

}  // namespace vergence::detail
